package web_test

import "testing"

func TestTheStoryAsksTheTableAfterASession(t *testing.T) {
	r := newRoom(t)
	gm := r.Create("freeform")
	ann := gm.Invite("Ann", "player")
	gm.Send(`{"type":"session.start"}`)
	ann.Send(`{"type":"character.create","name":"Vex","pronouns":"she"}` + "\n" + `{"type":"character.create","name":"Rook"}`)
	gm.Send(`{"type":"scene.frame","title":"The Hold","text":"The hull groans."}
{"type":"character.kill","character":"Vex"}
{"type":"say","character":"Rook","text":"Seal the hatch."}
{"type":"scene.frame","title":"The Bridge"}
{"type":"scene.frame","title":"Adrift","text":"The stars go by."}
` + numbered(`{"type":"narrate","text":"The ship drifts on, and day %d is like all the days that came before it."}`, 1, 60))
	p := r.arrive("ann", phone, r.link(ann.Token)).visit("Story").scrollTo(".paragraph", "day 40 ").mustNotHold("Ask the table")

	const top = `Math.round([...document.querySelectorAll('.paragraph')].find((each) => each.textContent.includes('day 40 ')).getBoundingClientRect().top)`
	was := value[int](p, top)
	gm.Send(`{"type":"session.end"}`)
	p.seeIn("#questions", "Vex died").mustNotHold("has only a title").wait("for the reader's place", `Math.abs(`+top+` - %s) < 2`, was)
	host := r.arrive("gm", laptop, r.link(gm.Token)).visit("Story").seeIn("#questions", "has only a title").tap("2 more").seeIn("#questions", "For Ann")
	host.look("questions-gm")

	p.tap("What the story has now").fill("In “The Hold”", "The dark takes <b>everything</b>.").look("questions-line").press("Enter")
	p.readsInOrder("#book", "The hull groans", "The dark takes <b>everything</b>.", "Seal the hatch").seeIn("#questions", "Rook").look("questions-pronouns")
	p.tap("See it").hasInSight(".paragraph", "The dark takes")
	p.tap("they").seeIn("#questions", "no more questions").look("questions-done").reload().see("The dark takes").mustNotHold("Vex died")

	host.seeIn("#questions", "one question").tap("Leave it").seeIn("#questions", "no more questions")
	host.tap("Bring it back").seeIn("#questions", "has only a title").hasNoAlarm()

	gm.Send(`{"type":"session.start"}` + "\n" + `{"type":"narrate","text":"rook wakes. hence herd"}`)
	p.seeIn("em.jotting", "(The table's note: “hence herd”)").scrollTo(".paragraph", "Rook wakes.").look("story-note")
}
