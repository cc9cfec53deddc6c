package web_test

import "testing"

func TestAThreadIsOpenedAndClosedFromAPhone(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tap("Moves", "Open a thread").fill("What is left open", "Who paid the ferryman?").send()
	ann.seeIn(".entry.thread", "Who paid the ferryman?").tapOn(".entry.thread .entry-menu", "").tap("Close this thread").fill("How it ended", "Odo did.").send()
	ann.see("Ann closed the thread “Who paid the ferryman?”: “Odo did.”").seeIn(".entry.thread .tags", "closed").look("thread").hasNoAlarm()
}
