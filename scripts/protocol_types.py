"""Write the browser client's types from the protocol's own. A test fails when they differ.

python scripts/protocol_types.py
"""

import json
from pathlib import Path

from msgspec import NODEFAULT, Struct
from msgspec import inspect as types

from koloda.club import documents as club
from koloda.club import family, matching, open_tables
from koloda.club.tournaments import views as tournaments
from koloda.engine.rules import Value
from koloda.table.protocol import answers, documents, requests

TARGET = Path(__file__).parent.parent / "src/koloda/web/protocol.d.ts"
_HEAD = "/** Written by scripts/protocol_types.py from koloda.table.protocol. Do not edit. */\n"
_PLAIN = {
    types.NoneType: "null",
    types.BoolType: "boolean",
    types.IntType: "number",
    types.FloatType: "number",
    types.StrType: "string",
    types.CustomType: "string",  # each is a kind of text
    types.AnyType: "any",
}
_ROOTS = (
    answers.Player,
    documents.Catalogue,
    documents.Listed,
    *(family.FamilyMember, family.Welcome),
    *(matching.Seek, open_tables.OpenTable),
    *(
        club.Me,
        club.Device,
        club.Code,
        club.History,
        club.Profile,
        club.Leaderboard,
        club.Statistics,
    ),
    *(tournaments.TournamentView, tournaments.MyTournaments),
    documents.PastDeals,
    requests.NewTable,
    documents.Share,
    documents.Hint,
    documents.Lesson,
)


def typescript():
    declared = {}

    def name_of(kind):
        match kind:
            case types.UnionType():
                return " | ".join(dict.fromkeys(map(name_of, kind.types)))
            case types.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case types.ListType() | types.VarTupleType():
                item = name_of(kind.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case types.TupleType():
                return f"[{', '.join(map(name_of, kind.item_types))}]"
            case types.DictType():
                return f"Record<string, {name_of(kind.value_type)}>"
            case types.StructType() | types.TypedDictType():
                sent = kind.cls.__module__ == requests.__name__
                name = kind.cls.__name__ + "Request" * sent
                if name not in declared:
                    declared[name] = "\n".join(fields_of(kind, sent))
                return name
        return _PLAIN[type(kind)]

    def fields_of(kind, sent):
        if tag := getattr(kind, "tag", None):
            yield f'  type: "{tag}";'
        for field in kind.fields:
            # An answer has every field that has a value, and a request only those that it must.
            unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
            optional = not field.required and (sent or unset or not issubclass(kind.cls, Struct))
            yield f"  {field.encode_name}{'?' * optional}: {name_of(field.type)};"

    def union(name, members):
        names = [name_of(kind) for kind in types.type_info(members).types]
        return f"export type {name} =\n" + "\n".join(f"  | {n}" for n in names) + ";\n"

    unions = [
        f"export type Value = {name_of(types.type_info(Value))};\n",
        union("Answer", answers.Answer),
        union("Request", requests.Hello | requests.Change | requests.Query),
    ]
    for root in _ROOTS:
        name_of(types.type_info(root))
    interfaces = [f"export interface {name} {{\n{body}\n}}\n" for name, body in declared.items()]
    return "\n".join([_HEAD, *unions, *interfaces])


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
