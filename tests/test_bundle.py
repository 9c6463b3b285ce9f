"""The page's modules, joined."""

import shutil
import subprocess

import pytest

from koloda import bundle

FILES = {
    "main.js": 'import { add as plus } from "./lib/sum.js";\n'
    'import { late } from "./lib/late.js";\n'
    "plus(1);\nlate().then((found) => console.log(found));\n",
    "lib/sum.js": "let sum = 0;\nexport function add(n) {\n  sum += n;\n  return sum;\n}\n",
    "lib/late.js": 'export const late = async () => [\n  (await import("../more/a.js")).default,\n'
    '  (await import("./sum.js")).add(100),\n];\n',
    "more/a.js": 'import {\n  add,\n} from "../lib/sum.js";\nimport { ten } from "./b.js";\n'
    "export default add(ten);\n",
    "more/b.js": "export const ten = 10;\n",
}


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_module_runs_once_however_it_is_reached(tmp_path):
    for path in FILES:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(bundle.script(path, FILES.__getitem__))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    printed = subprocess.check_output([shutil.which("node"), tmp_path / "main.js"], text=True)
    assert printed.split() == ["[", "11,", "111", "]"]


@pytest.mark.parametrize(
    "line", ["export let x;", "export default 1;", 'import * as x from "./a.js";', "await 1;"]
)
def test_a_form_that_would_be_joined_wrongly_is_refused(line):
    with pytest.raises(ValueError, match="cannot be joined"):
        bundle.script("main.js", lambda _: f"{line}\n")


def test_style_sheets_are_joined_in_order():
    files = {"s/all.css": '@import "a.css";\n@import "../b.css";', "s/a.css": "a{}", "b.css": "b{}"}
    assert bundle.styles("s/all.css", files.__getitem__) == "a{}\nb{}"
