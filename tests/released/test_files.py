"""What a release wrote to disk opens whole."""

from released import files
from released.pins import assert_kept, every_release, load


@every_release
def test_its_records_load_and_their_proofs_hold(release, tmp_path):
    for name, old in load(release, "records").items():
        assert_kept(old["opened"], files.opened(old["text"]), name)
        if "verified" in old:
            assert_kept(old["verified"], files.verified(old["text"], tmp_path), name)


@every_release
def test_its_saves_resume_with_the_same_table_and_score(release, tmp_path):
    for number, (name, old) in enumerate(load(release, "saves").items()):
        new = files.resumed(old["text"], tmp_path / str(number))
        assert_kept(old["resumed"]["saved again"], new["saved again"], name)
        assert_kept(old["resumed"]["shown"], new["shown"], name, lists_may_grow=True)
