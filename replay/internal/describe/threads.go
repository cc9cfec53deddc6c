package describe

import "github.com/skald-journal/skald/events"

func (d Describer) thread() string {
	switch data := d.Event.Data.(type) {
	case *events.ThreadOpened:
		return d.Actor() + " opened a thread" + Because(data.Text)
	case *events.ThreadClosed:
		which := "a thread"
		if entry := d.earlier(data.Seq); entry != nil {
			if opened, opens := entry.Data.(*events.ThreadOpened); opens {
				which = "the thread " + Excerpt(opened.Text)
			}
		}
		return d.Actor() + " closed " + d.numberOr("the thread at ", data.Seq, which) + Because(data.Text)
	case *events.LeadIgnored:
		return d.Actor() + " dropped a suggested thread, from " + d.numberOr("", data.From, d.cite(data.From, someEntry))
	}
	return ""
}
