"""`audit` lists two live pages that give one fact different values."""

import pytest

from tests.support import Repo

WIKI = ".moorline/wiki"


def conflicts(tmp_path, one, other, titles=("Operations", "Handbook"), meta=""):
    files = {
        f"{WIKI}/{name}.md": f"---\ntype: Note\ntitle: {title}\n{meta}---\n\n{body}\n"
        for name, title, body in zip("ab", titles, (one, other), strict=True)
    }
    items = Repo.create(tmp_path, files).json("audit")["items"]
    return [item for item in items if item["topic"] == "contradiction"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Database backups are retained for 30 days.", "We retain a database backup for 2 weeks."),
        (
            "The API rate limit is 1,000 requests a minute.",
            "- API rate limit: 600 requests a minute",
        ),
        ("The billing database is PostgreSQL.", "The **billing database** is MySQL."),
        ("Berth 4 is 12 metres deep.", "Berth 4 is\n9 metres deep."),
        ("The gateway listens on port 8080.", "The gateway listens on port 9090."),
        ("The beta launch is on March 3, 2026.", "The beta launch is on 3 April 2026."),
        ("A seat costs $12 per month.", "Each seat costs $15 a month."),
        ("The minimum runtime version is 3.10.", "The minimum runtime version is 3.1."),
        ("The service needs Python 3.10.", "The service needs Python 3.1."),
        ("The team plan costs $10 per seat.", "The team plan costs €10 per seat."),
        ("数据库备份保留30天。", "数据库备份保留14天。"),
        ("先读手册。数据库备份保留 30 天。", "数据库备份保留2周。"),
        ("网关服务的端口是8080。", "网关服务的端口是9090。"),
        ("The launch budget is $5 million.", "The launch budget is $5 billion."),
        ("The travel budget is $50k.", "The travel budget is $50M."),
        ("The support desk opens at 9am.", "The support desk opens at 9:00 pm."),
        ("The annual berth fee is 100 EUR.", "The annual berth fee is 100 USD."),
        ("The session timeout is thirty minutes.", "The session timeout is 45 minutes."),
        ("A release needs two approvals.", "Releases need 3 approvals."),
        ("| Plan | Price |\n|---|---|\n| Team | 12 |", "| Plan | Price |\n|-|-|\n| Team | 15 |"),
    ],
)
def test_one_fact_with_two_values_is_listed(tmp_path, one, other):
    assert len(conflicts(tmp_path, one, other)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The session timeout is 60 minutes.", "The session timeout is 1 hour."),
        ("The daily berth fee is 1,200.50.", "The daily berth fee is 1200.5."),
        ("The beta launch is on March 3, 2026.", "The beta launch is on 2026-03-03."),
        ("Berth 4 is 12 metres deep.", "Berth 5 is 9 metres deep."),
        ("Plan A costs 12 euros a day.", "Plan B costs 15 euros a day."),
        ("In 2024 the fleet had 12 boats.", "In 2025 the fleet had 15 boats."),
        ("A crew has at least 2 sailors.", "A crew has at most 8 sailors."),
        ("This table has 12 nullable columns.", "This table has 9 nullable columns."),
        ("The minimum runtime version is 3.0.", "The minimum runtime version is 3."),
        ("The minimum runtime version is 3.10.", "The runtime version minimum is 3.10."),
        ("The paid version costs $3.10 a seat.", "The paid version costs 3.1 $ a seat."),
        ("The team plan costs $10 per seat.", "The team plan costs 10 per seat."),
        ("数据库备份保留14天。", "数据库备份保留2周。"),
        ("数据库备份至少保留14天。", "数据库备份最多保留30天。"),
        ("北港泊位4的水深是12米。", "北港泊位5的水深是9米。"),
        ("2024年船队共有员工12人。", "2025年船队共有员工15人。"),
        ("第1天检查织布机张力。", "第2天检查织布机张力。"),
        ("这个表格共有字段12个。", "这个表格共有字段9个。"),
        ("默认值为30。", "默认值为60。"),
        ("The launch budget is $5M.", "The launch budget is 5,000,000 USD."),
        ("The support desk closes at 9 pm.", "The support desk closes at 21:00."),
        ("The support desk opens at 9am.", "The support desk opens at 09:00."),
        ("The session timeout is thirty minutes.", "The session timeout is 0.5 hours."),
        ("Owner: Finance", "Owner: Marketing"),
        ("```\nthe gateway port is 80\n```", "```\nthe gateway port is 81\n```"),
    ],
)
def test_two_facts_or_one_value_are_not(tmp_path, one, other):
    assert conflicts(tmp_path, one, other) == []


def test_the_item_quotes_both_lines(tmp_path):
    one = "# Title\nIntro.\n\n| a | b |\n\nFirst.\nThe gateway port is 80. Last."
    (item,) = conflicts(tmp_path, one, "The gateway port is 81.", meta="entity_refs: [Gateway]\n")
    assert item["message"].startswith(
        f'line 13 says "The gateway port is 80.", but {WIKI}/b.md:7 says "The gateway port is 81."'
    )


@pytest.mark.parametrize("meta", ["status: deprecated\n", "confidence: 0.3\n"])
def test_a_page_that_is_not_live_does_not_count(tmp_path, meta):
    assert (
        conflicts(tmp_path, "The main gate port is 80.", "The main gate port is 81.", meta=meta)
        == []
    )


def test_pages_that_each_name_themselves_do_not_disagree(tmp_path):
    bodies = "The plugin name is `custom`.", "The plugin name is `default`."
    assert conflicts(tmp_path, *bodies, titles=("Custom plugin", "Default plugin")) == []
