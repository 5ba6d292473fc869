"""What breaks the clients of an OpenAPI, Protocol Buffers or GraphQL specification."""

import json
import random
import subprocess
import sys
from textwrap import dedent

import pytest
import yaml

from moorline.code.contracts.operations import operations_of
from tests.impact.shop import damaged, impact_of, reasons_of

ROOT = """
    openapi: 3.0.3
    info: {title: Shop, version: "1"}
    servers: [{url: "https://a.example/v1"}]
    paths:
      /orders:
        post:
          parameters:
            - {name: dry, in: query, schema: {type: boolean}}
          requestBody:
            content:
              application/json:
                schema: {$ref: "#/components/schemas/Draft"}
          responses:
            201: {description: Made}
      /orders/{id}:
        get:
          responses:
            200:
              description: Found
              content:
                application/json:
                  schema: {$ref: "../models/order.yaml"}
    components:
      schemas:
        Draft:
          allOf:
            - properties: {size: {type: string, enum: [small, large]}}
            - properties: {note: {type: string, maxLength: 80}}
              required: [size]
"""
ORDER = """
    type: object
    required: [total]
    properties:
      total: {type: integer}
      parts: {type: array, items: {$ref: "order.yaml"}}
"""
API = {"api/openapi.yaml": ROOT, "models/order.yaml": ORDER}
BODY, REPLY = "the request body of `POST /orders`", "the 200 response of `GET /orders/{id}`"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("paths:", "paths:\n  /carts: {get: {responses: {}}}", None),
        ("{id}", "{orderId}", None),
        ("Found", "The order", None),
        ("small, large", "small, medium, large", None),
        ("maxLength: 80", "maxLength: 90, nullable: true", None),
        ("parameters:", "parameters:\n        - {name: a, in: query}", None),
        ("required: [size]", "required: []", None),
        ("a.example", "b.example", None),
        ("total: {", "tax: {type: number}\n  total: {", None),
        ("{type: boolean}", "{oneOf: [{type: boolean}, {type: string}]}", None),
        ("post:", "put:", "removes the operation `POST /orders`"),
        ("/v1", "/v2", "no longer serves the API under `/v1`"),
        (
            "query,",
            "query, required: true,",
            "newly requires the query parameter `dry` of `POST /orders`",
        ),
        ("name: dry", "name: test", "removes the query parameter `dry` of `POST /orders`"),
        ("requestBody:", "requestBody:\n        required: true", f"newly requires {BODY}"),
        ("[size]", "[size, note]", f"newly requires the field `note` in {BODY}"),
        ("small, large", "small", f"removes the enum value `large` of the field `size` in {BODY}"),
        ("80", "8", f"restricts the field `note` in {BODY} with `maxLength: 8`"),
        ("parts:", "items:", f"removes the field `parts` in {REPLY}"),
        ("[total]", "[]", f"no longer promises the field `total` in {REPLY}"),
        (
            "integer",
            "string",
            f"changes the type of the field `total` in {REPLY} from `integer` to `string`",
        ),
        ("201:", "202:", "removes the 201 response of `POST /orders`"),
        (
            "post:",
            "post:\n      security: [{key: []}]",
            "newly requires the credential `key` for `POST /orders`",
        ),
        (
            "maxLength: 80",
            "not: {enum: [a]}",
            f"changes `not` of the field `note` in {BODY}, which cannot be judged",
        ),
    ],
)
def test_openapi(repo, old, new, reason):
    path = next(path for path, text in API.items() if old in text)
    assert reasons_of(repo.commit(API).replace(path, old, new)) == ([reason] if reason else [])


def service(schema="{}", reply="{}", parameter="", scheme="bearer", more=""):
    text = f"""
        openapi: 3.1.0
        paths:
          {more}
          /a:
            post:
              parameters: [{{name: ids, in: query, schema: {{type: array}}, {parameter}}}]
              requestBody: {{content: {{application/json: {{schema: {schema}}}}}}}
              responses: {{200: {{content: {{application/json: {{schema: {reply}}}}}}}}}
        components:
          securitySchemes: {{key: {{type: http, scheme: {scheme}}}}}
          schemas: {{Size: {{type: integer, maximum: 9, enum: [1, 2]}}}}
    """
    return {"openapi.yaml": text}


SIZE = "$ref: '#/components/schemas/Size'"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("{SIZE}", "{SIZE, maximum: 3}", "restricts {} with `maximum: 3`"),
        ("{SIZE}", "{allOf: [{SIZE}, {maximum: 3}]}", "restricts {} with `maximum: 3`"),
        ("{SIZE}", "{allOf: [{SIZE}, {enum: [1]}]}", "removes the enum value `2` of {}"),
        ("{SIZE, maximum: 30}", "{SIZE, maximum: 20}", None),
        ("{type: object}", "{properties: {b: {SIZE, readOnly: true}}, required: [b]}", None),
        ("{additionalProperties: false}", "{additionalProperties: {type: string}}", None),
    ],
)
def test_every_part_of_a_schema_counts(repo, old, new, reason):
    repo.commit(service(old.replace("SIZE", SIZE))).write(service(new.replace("SIZE", SIZE)))
    assert reasons_of(repo) == ([reason.format("the request body of `POST /a`")] if reason else [])


def test_a_response_may_narrow_from_numbers_to_integers(repo):
    repo.commit(service(reply="{oneOf: [{type: number}]}"))
    assert reasons_of(repo.write(service(reply="{oneOf: [{type: integer}]}"))) == []


@pytest.mark.parametrize(
    ("kind", "is_break"), [("integer", False), ("string", True), ("integer}, {type: string", False)]
)
def test_a_type_that_may_be_null_has_two_spellings(repo, kind, is_break):
    def api(schema):
        body = f"requestBody: {{content: {{application/json: {{schema: {schema}}}}}}}"
        return {"openapi.yaml": f"openapi: 3.1.0\npaths: {{/pots: {{post: {{{body}}}}}}}\n"}

    before = "{anyOf: [{type: integer}, {type: 'null'}]}" if "," in kind else None
    repo.commit(api(before or "{type: integer, nullable: true}"))
    repo.write(api(f"{{anyOf: [{{type: {kind}}}, {{type: 'null'}}]}}"))
    assert bool(reasons_of(repo)) == is_break


def test_the_same_api_in_other_words(repo):
    spelt_out = service(parameter="style: form, explode: true", scheme="Bearer")
    extended = service(more="x-more: {$ref: 'other.yaml'}")
    assert reasons_of(repo.commit(spelt_out).write(extended)) == []


def test_a_list_parameter_that_leaves_its_usual_encoding(repo):
    repo.commit(service()).write(service(parameter="explode: false"))
    assert reasons_of(repo) == ["changes how the query parameter `ids` of `POST /a` is encoded"]


def test_an_empty_proto_file_may_be_filled(repo):
    assert reasons_of(repo.commit({"shop.proto": "// Soon.\n"}).write({"shop.proto": PROTO})) == []


def test_a_reason_points_into_the_file_that_is_referred_to(repo):
    (reason,) = impact_of(
        repo.commit(API).replace("models/order.yaml", "integer", "string")
    ).reasons
    assert (reason.path, reason.line) == ("models/order.yaml", 4)
    assert "cannot be judged" in reasons_of(repo.write({"models/order.yaml": "a: ["}))[0]
    assert reasons_of(repo.write({"models/order.yaml": None}))


def test_a_document_is_known_by_its_content_and_may_change_its_format(repo):
    reply = {"200": {"schema": {"type": "string"}}}
    swagger = {"swagger": "2.0", "paths": {"/a": {"get": {"responses": reply}}}}
    repo.commit({"service.json": json.dumps(swagger)}).write({"service.json": None})
    assert reasons_of(repo) == ["removes the operation `GET /a`"]
    reply["200"] = {"content": {"text/plain": reply["200"]}}
    newer = {"openapi": "3.1.0", "paths": swagger["paths"]}
    assert reasons_of(repo.write({"service.yaml": yaml.dump(newer)})) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_specifications_as_windows_saves_them(repo, encoding):
    def save(files):
        texts = {path: dedent(text).lstrip().replace("\n", "\r\n") for path, text in files.items()}
        return repo.write({path: text.encode(encoding) for path, text in texts.items()})

    files = API | {"shop.proto": PROTO, "types.graphql": GRAPHQL}
    save(files).commit()
    edits = {"Found": "Here", "integer": "string", "PAID = 1": "SENT = 2", "NEW PAID": "NEW"}
    for old, new in edits.items():
        files = {path: text.replace(old, new) for path, text in files.items()}
    reasons = reasons_of(save(files))
    assert [reason.split()[0] for reason in reasons] == ["changes", "removes", "removes"]


def test_listing_operations(repo):
    with repo.commit(API).project() as project:
        found = operations_of(project.head(), "api/openapi.yaml")
    assert [(o.method, o.path, o.node.line) for o in found] == [
        ("POST", "/orders", 6),
        ("GET", "/orders/{id}", 16),
    ]


PROTO = """
    syntax = "proto3";
    package shop.v1;
    option go_package = "shop/v1";
    message Order {
      reserved 5 to 7;
      int32 id = 1;
      string note = 2 [/* Why. */ deprecated = true];
      map<string, Money> taxes = 0x3;
      enum State { NEW = 0; PAID = 1; }
    }
    service Till { rpc Pay(Order) returns (Order); }
"""
NOTE = "string note = 2 [/* Why. */ deprecated = true];"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (NOTE, NOTE + " bool gift = 4;", None),
        ("PAID = 1;", "PAID = 1; SENT = 2;", None),
        ("Money>", ".shop.v1.Money>", None),
        ("5 to 7", "5, 6 to max", None),
        ("returns (Order);", "returns (v1.Order); rpc Undo(Order) returns (Order);", None),
        (NOTE, "reserved 2;", "removes the field `Order.note`"),
        (
            NOTE,
            "bool gift = 2;",
            "removes the field `Order.note` and reuses its number 2 for `gift`",
        ),
        ("note =", "memo =", "renames the field `Order.note` and reuses its number 2 for `memo`"),
        ("id = 1", "id = 4", "renumbers the field `Order.id` from 1 to 4"),
        ("int32", "string", "changes the type of the field `Order.id` from `int32` to `string`"),
        (
            "int32",
            "repeated int32",
            "changes the label of the field `Order.id` from `none` to `repeated`",
        ),
        ("reserved 5 to 7;", "bool gift = 6;", "reuses the reserved number 6 for `Order.gift`"),
        (
            "reserved 5 to 7;",
            "required bool gift = 4; reserved 5 to 7;",
            "newly requires the field `Order.gift`",
        ),
        (" PAID = 1;", "", "removes the enum value `Order.State.PAID`"),
        ("rpc Pay", "rpc Charge", "removes the operation `Till.Pay`"),
        ("shop.v1;", "shop.v2;", "renames the package `shop.v1` to `shop.v2`"),
        ('"shop/v1"', '"v1"', "changes the go_package of shop.proto from `shop/v1` to `v1`"),
        (
            "id = 1",
            "id = ",
            "touches the critical path shop.proto, and cannot be judged: "
            "it is not valid Protocol Buffers",
        ),
    ],
)
def test_protocol_buffers(repo, old, new, reason):
    repo.commit({"shop.proto": PROTO}).replace("shop.proto", old, new)
    assert reasons_of(repo) == ([reason] if reason else [])


GRAPHQL = """
    type Query { orders(first: Int, state: State!): [Order] }
    type Order implements Node { id: ID!, note: String }
    interface Node { id: ID! }
    enum State { NEW PAID }
    input Draft { note: String }
"""


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("[Order]", "[Order!]!", None),
        ("State!", "State, after: ID, last: Int! = 5", None),
        ("NEW PAID }", "NEW PAID SENT }\ninput Other { a: ID! }", None),
        (", note: String }", " }\nextend type Order { note: String @deprecated }", None),
        ("orders(", "sales(", "removes the operation `Query.orders`"),
        (", note: String", "", "removes the field `Order.note`"),
        (" PAID", "", "removes the enum value `State.PAID`"),
        ("input Draft { note: String }", "", "removes the input type `Draft`"),
        (" implements Node", "", "removes the interface `Node` of `Order`"),
        ("first: Int", "first: Int!", "newly requires the argument `Query.orders(first:)`"),
        ("Draft {", "Draft { id: ID!", "newly requires the input field `Draft.id`"),
        ("ID!, note", "ID, note", "changes the type of the field `Order.id` from `ID!` to `ID`"),
    ],
)
def test_graphql(repo, old, new, reason):
    repo.commit({"api/types.graphql": GRAPHQL}).replace("api/types.graphql", old, new)
    assert reasons_of(repo) == ([reason] if reason else [])


def test_a_graphql_type_may_move_and_a_query_is_no_contract(repo):
    repo.commit({"schema.graphql": GRAPHQL, "ui/orders.graphql": "query { orders { id } }"})
    state = "enum State { NEW PAID }"
    repo.replace("schema.graphql", state, "").write(
        {"state.graphql": state, "ui/orders.graphql": "{"}
    )
    assert reasons_of(repo) == []


def test_a_damaged_contract_gets_a_verdict_and_no_traceback(repo):
    chance = random.Random(15)
    files = API | {"shop.proto": PROTO, "schema.graphql": GRAPHQL}
    repo.commit(files)
    texts = {path: repo.read(path) for path in files}
    levels = set()
    for _ in range(25):
        repo.write({path: damaged(text, chance) for path, text in texts.items()})
        levels.add(impact_of(repo).level)
    assert "high" in levels


def test_no_parser_is_imported_for_other_files(repo):
    repo.commit(API | {"shop.proto": PROTO, "a.py": "a = 1\n", "a.yaml": "a: 1\n"})
    repo.write({"a.py": "a = 2\n", "a.yaml": "a: 2\n"})
    command = [sys.executable, "-X", "importtime", "-m", "moorline", "impact"]
    imported = subprocess.run(command, cwd=repo.path, capture_output=True, text=True).stderr
    assert "moorline.impact.contracts" in imported
    assert not any(parser in imported for parser in ("sqlglot", "antlr4", "graphql", "lizard"))
