"""kept.py and keeper.js together, with the test carrying their messages."""

import json

from metrics_ui.browser_code import joined
from metrics_ui.web.shell import kept

START = """async (source) => {
    const { default: keeper } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    window.mount = (data) => keeper({ data: [data], setTriggerValue: (_, stores) => (window.reported = stores) });
    mount({ question: 1 });
    mount({ question: null });
    return reported;
}"""
DRAW = "text => document.body.innerHTML = `<div class=st-key-unseen><div data-testid=stText>${text}</div></div>`"


class Tab:
    def __init__(self, context, address):
        self.page, self.server = context.new_page(), kept.Browser()
        self.page.goto(f"{address}/_stcore/health")
        self.server.receive(self.page.evaluate(START, joined("site/keeper.js")))
        self.own, self.lasting = self.server.stores["sessionStorage"], self.server.stores["localStorage"]

    def send(self):
        self.page.evaluate(DRAW, json.dumps(self.server.changes()))


def test_two_tabs_share_what_lasts_and_undo_nothing_of_each_other(browser, address):
    with browser.new_context() as context:
        first, second = Tab(context, address), Tab(context, address)
        first.own["text"] = "snow"
        first.lasting |= {"done/bleu": "1", "resume": "bleu", "passing": "1"}
        first.send()
        second.page.wait_for_function("localStorage.length === 3")
        second.lasting |= {"done/chrf": "1", "resume": "chrf"}
        second.send()
        first.page.wait_for_function("localStorage.length === 4")
        del first.lasting["passing"]
        first.send()  # This repeats its older "resume".

        third = Tab(context, address)
        assert (third.own, third.lasting) == ({}, {"done/bleu": "1", "done/chrf": "1", "resume": "chrf"})
        first.page.evaluate("dispatchEvent(new Event('focus'))")
        assert first.page.evaluate("reported") == {"localStorage": third.lasting}
