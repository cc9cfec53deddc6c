package describe

import (
	"cmp"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (d Describer) codex() string {
	switch data := d.Event.Data.(type) {
	case *events.CodexDescribed:
		return d.Actor() + " put " + d.codexName(data.CodexRef) + " in the codex" + prose.When(data.Kind != "", " as a "+data.Kind) +
			prose.When(data.Alias != "", ", also called "+data.Alias) + Because(data.About)
	case *events.CodexNoted:
		return d.Actor() + " noted of " + d.codexName(data.CodexRef) + Because(data.Text)
	case *events.NameIgnored:
		return d.Actor() + " left " + Quote(data.Name) + " out of the codex"
	case *events.Starred:
		return d.Actor() + " " + cmp.Or(prose.When(data.Off, "took a star off"), "starred") + " " + d.numberOr("", data.Seq, d.cite(data.Seq, someEntry))
	}
	return ""
}

func (d Describer) codexName(ref events.CodexRef) string {
	if c := d.Known(ref.Subject); c != nil {
		return c.Name
	}
	return ref.Name
}
