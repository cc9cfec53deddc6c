package thews

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

func role(c *projections.Character, made any) story.Role {
	role := story.Role{Hero: c.Kind == events.KindHero, Notable: c.Kind == events.KindMajor}
	// A hero is known by the best ability, if that is a calling.
	if len(c.Abilities) > 0 && role.Hero && !strings.Contains(c.Name, " ") {
		best := slices.MaxFunc(c.Abilities, func(a, b events.Ability) int { return a.Die - b.Die })
		role.Epithet = prose.When(english.IsCalling(best.Name) && !english.IsPlural(best.Name) && !strings.Contains(best.Name, " "), strings.ToLower(best.Name))
	}
	if foe, isFoe := made.(*events.FoeCreated); isFoe {
		role.Size = foe.Count
	}
	return role
}

func gist(e *story.Entry) (gist story.Gist) {
	switch data := e.Data.(type) {
	case *events.TakenOut:
		if gist = (story.Gist{Weight: 2, Narrates: true, Kills: prose.When(data.Killed, data.Character)}); data.Overwhelmed {
			gist.Weight = 6
		}
	case *events.InjuryTaken:
		gist.Weight = 3
	case *events.FactStated:
		gist = story.Gist{Weight: 2, Narrates: true}
	case *events.LoreRecalled:
		gist.Weight = 2
	case *events.IntentBlocked:
		gist = story.Gist{Weight: 1, Narrates: true}
	case *events.ConflictClosed:
		gist.Narrates = true
	}
	gist.Bought = e.Cause() != nil
	return gist
}

func begin(e *story.Entry) story.Action {
	if declared, declares := e.Data.(*events.ConflictDeclared); declares {
		return newConflict(e, declared)
	}
	return nil
}

// tellAside tells what happens outside any conflict.
func tellAside(t story.Teller, b *story.Beat) []*story.Line {
	switch data := b.Data.(type) {
	case *events.InjuryTaken:
		return []*story.Line{wound(t, b.Entry, data, nil).When("aside", true)}
	case *events.BonusGained, *events.TokenTaken, *events.TokenDeclined:
		return []*story.Line{t.Footnote(b.Entry)}
	}
	return nil
}

func footnoteDice(e *story.Entry) (text string) {
	throw := e.Throw()
	if throw != nil && len(throw.Dice) > 0 {
		text += " Dice: " + describe.Faces(throw.Dice) + "."
	}
	if throw != nil && throw.Odds != nil {
		text += fmt.Sprintf(" The heroes' chance was %.0f%%.", 100*throw.Odds.Win)
	}
	return text
}

// woundsCarried reminds the table of the injuries on its sheets.
func woundsCarried(t story.Teller) []*story.Line {
	var lines []*story.Line
	for _, f := range t.Cast.All {
		for _, injury := range f.Injuries {
			if !f.Hero || f.Status != "" {
				break
			}
			if who, taken := (story.Party{{Figure: f}}), woundsTaken.Get(t.Notes, injury.ID); taken != 0 {
				l := story.Say("recap.wound", taken).Who("who", who)
				lines = append(lines, t.Fit(l, injury.Text, story.Persons{I: who}, story.AsWound))
			}
		}
	}
	return lines
}

// loreAppendix gathers lore by its subject.
func loreAppendix(t story.Teller) []book.Entry {
	var all []book.Entry
	bySubject := map[string]int{}
	for _, e := range t.Entries {
		lore, ok := e.Data.(*events.LoreRecalled)
		if !ok || t.Rewrites[e.Seq] != nil && t.Rewrites[e.Seq].Data.(*events.ParagraphRewritten).Cut {
			continue
		}
		key := names.Fold(lore.Subject)
		if _, found := bySubject[key]; !found {
			bySubject[key] = len(all)
			all = append(all, book.Entry{Name: english.SentenceCase(lore.Subject)})
		}
		item := &all[bySubject[key]]
		text, _ := english.ThirdPerson(english.SpelledOut(english.Tidy(lore.Text), t.Cast.Names), t.Within(story.Persons{I: t.Cast.Party(lore.By)}, false))
		item.Text, item.Events = strings.TrimSpace(item.Text+" "+english.Sentence(text)), append(item.Events, e.Seq)
	}
	return all
}
