import pytest

from moorline import Repository
from tests.support import assert_valid

APPLICATIONS = {
    "flask": (
        {
            "shop/__init__.py": """
                from flask import Flask
                from . import orders
                from shop.users import bp as users

                def create_app():
                    app = Flask(__name__)
                    app.register_blueprint(orders.bp)
                    app.register_blueprint(users, url_prefix="/people")
                    app.add_url_rule("/ping", view_func=ping)
            """,
            "shop/orders.py": """
                bp = Blueprint("orders", __name__, url_prefix="/orders")

                @bp.route("/<int:id>", methods=["GET", "DELETE"])
                @mock.patch("a.b")
                def one(id): return cache.get("/not-a-route")
            """,
            "shop/users.py": """
                bp = Blueprint("users", __name__, url_prefix="/users")
                @bp.post("/<path:rest>")
                def add(rest): ...
            """,
            "tests/test_app.py": "@app.route('/only-in-a-test')\ndef f(): ...",
        },
        "DELETE /orders/{id}, GET /orders/{id}, POST /people/{rest*}, GET /ping",
    ),
    "fastapi": (
        {
            "app/main.py": """
                from app.items import router
                from app.config import settings
                app = FastAPI()
                app.include_router(router, prefix=settings.BASE + "/v1")
            """,
            "app/config.py": "class Settings:\n    BASE: str = '/api'\nsettings = Settings()",
            "app/items.py": """
                router = APIRouter(prefix="/items")
                @router.get("")
                def all(): ...
                @router.put(path="/{id}")
                async def put(id): ...
            """,
        },
        "GET /api/v1/items, PUT /api/v1/items/{id}",
    ),
    "django": (
        {
            "site_/urls.py": r"""
                inner = [path("a/", a)]
                urlpatterns = [path("blog/", include("blog.urls")), path("x/", include(inner))]
                urlpatterns += [re_path(r"^y/(?P<year>[0-9]{4})\.json$", y)]
            """,
            "blog/urls.py": "urlpatterns = [path('<slug:name>/', v)]",
        },
        "ANY /blog/{name}/, ANY /x/a/, ANY /y/{year}.json",
    ),
    "express": (
        {
            "app.js": """
                const express = require("express");
                const app = express();
                app.use(express.json());
                app.use("/api", auth, require("./routes"));
                app.get("env");
                app.route("/book").get(show).put(save);
            """,
            "routes/index.js": """
                const { Router } = require("express");
                const router = Router();
                router.get("/users/:id?", (req, res) => req.get("/no", 1));
                module.exports = router;
            """,
        },
        "GET /api/users, GET /api/users/{id}, GET /book, PUT /book",
    ),
    "fastify": (
        {
            "server.ts": """
                import Fastify from "fastify";
                import users from "./users.js";
                const server = Fastify();
                server.register(users, { prefix: "/v2" });
            """,
            "users.ts": """
                export default async function (f: FastifyInstance) {
                  f.get<{ A: 1 }>("/users", { schema }, list);
                  f.route({ method: ["PUT", "POST"], url: "/users/:id", handler });
                }
            """,
        },
        "GET /v2/users, POST /v2/users/{id}, PUT /v2/users/{id}",
    ),
    "hono": (
        {
            "index.ts": """
                import { Hono } from "hono";
                import { books } from "./books";
                const app = new Hono().basePath("/api");
                app.route("/books", books);
            """,
            "books.ts": """
                import { Hono } from "hono";
                export const books = new Hono().get("/", (c) => c.get("a")).post("/:id{[0-9]+}", h);
            """,
        },
        "GET /api/books, POST /api/books/{id}",
    ),
    "go": (
        {
            "main.go": """
                package main
                import "net/http"
                const v1 = "/v1"
                func api() http.Handler {
                    mux := http.NewServeMux()
                    mux.HandleFunc("GET /items/{id}", item)
                    return mux
                }
                func main() {
                    mux := http.NewServeMux()
                    mux.Handle(v1+"/", http.StripPrefix(v1, api()))
                    mux.Handle("/static/", files)
                    http.HandleFunc("POST /{$}", home)
                }
            """
        },
        "POST /, ANY /static/{*}, GET /v1/items/{id}",
    ),
}
SERVER = """\
app = Flask(__name__)
@app.get("/v1/orders/<id>")
def order(id): ...
@app.post("/v1/orders")
def add(): ...
@app.get("/health")
def health(): ...
"""
OPENAPI = """
    openapi: 3.1.0
    servers: [{url: "https://shop.example/v1"}]
    paths:
      /orders/{order}: {get: {}, delete: {}}
"""
PORTAL = "routes:\n  POST /v1/orders: []\n  get /v1/orders/:id: []\n"


def names(rows):
    return [f"{row['method']} {row['path']}" for row in rows]


@pytest.mark.parametrize("framework", APPLICATIONS)
def test_routes_are_followed_to_their_prefixes(repo, framework):
    files, expected = APPLICATIONS[framework]
    found = Repository(repo.write(files).path).stitch()
    assert ", ".join(names(found["routes"])) == expected
    assert found["unresolved"] == found["unmatched_calls"] == []


def test_the_three_lists_and_what_is_not_resolved(repo):
    client = """
        import axios from "axios";
        const api = axios.create({ baseURL: "/v1" });
        api.get(`/orders/${id}?full=1`);
        api.put("/orders", order);
        fetch("/v1/order", { method: "POST" });
        fetch(`${BASE}/orders`, { method: "POST" });
        fetch("https://other.example/v1/nothing");
        fetch(address);
        cache.get("/no/request");
    """
    files = {"app.py": SERVER, "web/client.js": client, "api/spec.yaml": OPENAPI}
    job = "import requests\nrequests.get(f'http://localhost:80/v1/jobs/{n}')\nsession.get(key)"
    repo.commit(files | {"portal.yaml": PORTAL, "job.py": job})
    found = repo.json("stitch")
    assert_valid(found, "output/stitch")
    assert names(found["unmatched_calls"]) == [
        "GET /v1/jobs/{}",
        "PUT /v1/orders",
        "POST /v1/order",
    ]
    assert names(found["undeclared"]) == ["GET /health"]
    assert names(found["gone"]) == ["DELETE /orders/{order}"]
    assert [(row["file"], row["line"]) for row in found["unresolved"]] == [("web/client.js", 8)]
    assert "3 routes: 2 declared, 2 called" in repo.run("stitch").out


@pytest.mark.parametrize("declaration", [{"portal.yaml": PORTAL}, {"openapi.yaml": OPENAPI}])
def test_check_refuses_the_change_that_removes_a_declared_route(repo, declaration):
    repo.commit({"app.py": SERVER, **declaration})
    repo.replace("app.py", "/health", "/alive")
    assert ("route-gone", "error") not in repo.verdicts()
    repo.replace("app.py", '"/v1/orders/<id>"', 'prefix() + "/<id>"')
    assert repo.verdicts(rule="route") == [("route-gone", "warning")]
    repo.replace("app.py", "prefix()", '"/v2/orders"')
    assert repo.verdicts(rule="route").count(("route-gone", "error")) == 1


def test_an_old_gone_route_warns_unless_the_framework_is_not_read(repo):
    repo.commit({"portal.yaml": PORTAL + "  GET /old: []\n", "app.rb": "get '/old'\n"})
    assert repo.verdicts("--all", rule="route") == []
    assert repo.commit({"app.py": SERVER}).verdicts("--all", rule="route") == [
        ("route-gone", "warning")
    ]


def test_a_table_of_routers_is_unrolled_and_an_unknown_prefix_is_not_guessed(repo):
    app = """
        const express = require("express"), app = express(), users = express.Router();
        users.get("/me", me);
        const rows = [{ path: "/users", router: users }];
        rows.forEach((row) => app.use(row.path, row.router));
    """
    assert names(repo.write({"app.js": app}).json("stitch")["routes"]) == ["GET /users/me"]
    found = repo.write({"app.js": app.replace("rows.", "load().")}).json("stitch")
    assert (found["routes"], len(found["unresolved"])) == ([], 1)


def test_circles_and_broken_code_end(repo):
    circle = "a = b\nb = a\na.include_router(b)\nb.include_router(a)\nurlpatterns = [urlpatterns]\n"
    repo.write(
        {"a.py": circle, "b.js": "app.get('/x', (", "c.go": "package c\nHandle(", "d.py": "@"}
    )
    assert repo.run("stitch").code == 0


def test_a_name_that_is_given_the_result_of_its_own_method_ends(repo):
    repo.write({"a.py": "def f():\n    rows = rows.strip()\n    rows.get('/x', rows.get(rows))\n"})
    assert repo.run("stitch").code == 0


def test_a_token_in_a_path_is_not_printed(repo):
    token = "ghp_" + "k3J9xQ2mV7pL5sW8nB4cD6fH1gT0yR3uZ9aE"
    repo.write({"app.py": f"@app.post('/hook/{token}')\ndef hook(): ...\n"})
    (route,) = repo.json("stitch")["routes"]
    assert route["path"].startswith("/hook/") and token not in route["path"]


def test_a_method_that_is_merely_called_route_serves_nothing(repo):
    code = "def call(self, environ):\n    self.route(environ)\n\napp.route('/a')(call)\n"
    reply = repo.commit({"app.py": code}).json("stitch")
    assert ([route["path"] for route in reply["routes"]], reply["unresolved"]) == (["/a"], [])


def test_the_route_for_every_page_hides_no_bad_call_and_a_component_is_named(repo):
    server = "const app = express()\napp.get('/api/pots', a)\napp.get('*', b)\n"
    files = {
        "server.js": "const express = require('express')\n" + server,
        "client.js": "fetch('/api/potz')\nfetch('/about')\n",
        "Shelf.vue": "<script>fetch('/api/jars')</script>\n",
    }
    report = repo.commit(files).json("stitch")
    assert [call["path"] for call in report["unmatched_calls"]] == ["/api/potz"]
    assert [row["file"] for row in report["unresolved"]] == ["Shelf.vue"]
