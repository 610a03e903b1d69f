from marionette_driver.keys import Keys

from tests.browser.firefox import firefox


def test_the_main_job_works_in_firefox_and_so_does_the_offline_file(address, tmp_path):
    with firefox(tmp_path) as browser:
        browser.navigate(f"{address}/clipping?candidate=the+the&references=the+cat")
        browser.shown(".answer", "1/2")
        browser.settle()
        browser.shown("textarea[aria-label=Candidate]").send_keys(" the")
        browser.shown(".answer", "1/3")
        browser.until(lambda: "candidate=the+the+the" in browser.get_url())
        browser.refresh()
        browser.shown(".answer", "1/3")
        browser.settle()
        browser.press("button[aria-label='Next step']")
        browser.until(lambda: "step=2" in browser.get_url())
        browser.shown(".caption", "too generous")

        browser.settle()
        browser.press("[data-testid=stPopoverButton]", "Share")
        browser.shown("[data-testid=stPopoverBody] code", "<iframe")
        browser.settle()
        browser.press("[data-testid=stDownloadButton] button", "Walkthrough")
        file = tmp_path / "walkthrough.html"
        browser.until(lambda: file.exists() and file.stat().st_size)
        browser.navigate(file.as_uri())
        browser.shown(".caption", "too generous")
        browser.shown("body").send_keys(Keys.ARROW_RIGHT)
        browser.shown(".code [aria-current]", "np.minimum")
        browser.shown(".wire[d]:not(.pending)")
        browser.press("button[aria-label='Last step']")
        above, below = (browser.shown(f".formula mfrac > :nth-child({place})").rect for place in (1, 2))
        assert above["y"] + above["height"] / 2 < below["y"]  # MathML is laid out, and not run together as text.
