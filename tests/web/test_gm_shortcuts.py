"""What the server works out so that the GM's screen need not."""


def test_a_screen_link_carries_its_token_in_the_fragment(server):
    made = server.gm.http.post("/api/screen-link").json()
    (link,) = made["links"]
    assert link["url"] == f"{server.url}/screen#token={made['token']}"
    assert link["qr"].startswith("data:image/svg+xml")


def test_each_quick_tag_is_an_action_that_does_what_it_says(server):
    (ogre,) = server.gm.act("add_foes", text="Ogre: Attack *, Health 9")["created"]
    quick = server.gm.get("/api/rules")["quick_tags"]
    for tag in quick:
        server.gm.act("tag", who=ogre, **{key: tag[key] for key in tag if key != "effect"})
    assert server.gm.view()["foes"][0]["tags"] == quick
    assert (quick[0]["name"], quick[0]["effect"]) == ("stunned", "cannot act, for 1 turn")


def test_how_to_play_has_no_marks_and_still_says_that_some_rules_are_ours(server):
    book = server.gm.get("/api/rules")
    assert "†" not in str(book) and "rulings of ours" in book["credit"]
    assert "†" in server.gm.http.get("/api/print?what=reference").text
