package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

// longestMove is the most of a line, in bytes, that is searched for moves.
const longestMove = 2000

func (r *Reader) readPiece(p piece, over uint64) {
	if r.own = string(p.print); p.role >= session {
		r.prints, r.own = append(r.prints, r.own), ""
	}
	if r.after = cmp.Or(over, p.belongs); r.after > r.State.Seq {
		r.Doubt(fmt.Sprintf("The journal has no entry %d, so this goes at its end.", r.after))
		r.after = 0
	}
	r.isWrittenIn, r.isRepeated = over == 0 && r.after != 0, p.isRepeated
	done, refusal := r.Try(func() bool { return r.readRole(p) })
	if !done && r.err == nil {
		r.Doubt("This is kept as it was written, and no more. " + refusal)
		r.tell("narrate", Fields{"secret": p.secret, "ooc": p.role == thread}, p.text)
	}
	r.enterLinks(p)
}

// enterLinks puts in the codex what an open piece links to. A link that shows other words may hide who a stranger is, and is left out.
func (r *Reader) enterLinks(p piece) {
	for _, link := range p.links {
		name := names.Clean(link.Name)
		_, isPlace := r.State.Map.FindPlace(name)
		if p.secret || p.role == session || link.Label != "" || !link.IsName() || !strings.Contains(p.text, link.Name) || isPlace ||
			r.State.FindCharacter(name) != nil || r.linked[names.Fold(name)] {
			continue
		}
		r.linked[names.Fold(name)], _ = r.Try(func() bool { r.Play("codex.add", Fields{"name": name}); return true })
	}
}

func (r *Reader) readRole(p piece) bool {
	switch p.role {
	case session:
		r.readMasthead(p)
	case scene:
		r.hear(Lex(p.text), p.links)
		return r.frame(prose.Capitalise(p.text))
	case gap:
		r.gap = r.hasPlayed && (r.gap || r.State.Scene == nil || r.State.Scene.Start < r.State.Seq)
	case thread:
		r.Play("thread.open", Fields{"text": p.text, "secret": p.secret})
	case talk:
		r.talk(p.text, p.secret)
	case words:
		if p.secret || len(p.text) > longestEntry {
			r.tell("narrate", Fields{"secret": p.secret}, p.text)
		} else {
			r.readWords(Lex(p.text), p)
		}
	}
	return true
}

// readMasthead readies a session. A title and then a session's heading, with nothing played between, begin only one.
func (r *Reader) readMasthead(p piece) {
	m := p.masthead
	waiting := cmp.Or(r.session, &masthead{})
	isLost := waiting.session != "" && m.session != "" && waiting.session != m.session
	if isLost && waiting.session != r.State.Title {
		r.talk(waiting.session, false)
	}
	if m.campaign == r.State.Title {
		m.campaign = ""
	} else if m.session == "" && !m.isSession {
		m.campaign, m.session = "", m.campaign
	}
	if m.isSession && p.text != "" || m.campaign != "" || r.after != 0 || utf8.RuneCountInString(m.session) > longestTitle {
		r.talk(p.text, false)
	}
	if m.session == r.State.Title || utf8.RuneCountInString(m.session) > longestTitle {
		m.session = ""
	}
	if m.session, m.date = cmp.Or(m.session, waiting.session), cmp.Or(m.date, waiting.date); r.after == 0 {
		r.session = &m
	}
}

// readWords reads an open line: its speeches, and the moves or narration around them.
func (r *Reader) readWords(line Phrase, p piece) {
	r.hear(line, p.links)
	if line.IsBlank() {
		r.tell("narrate", nil, p.text)
	}
	for whole := line; line.Len() > 0 && r.err == nil; {
		before, name, said, after, speaks := r.cutSpeech(line)
		if speaks {
			before = before.Trim()
		}
		if !before.IsBlank() {
			r.readMoves(before)
		}
		if line = after; speaks {
			r.doubtPlayer(whole)
			r.settleForWords()
			r.say(name, said)
			for line.At(0).Is(", . ; - /") {
				line = line.From(1)
			}
		}
	}
}

// settleForWords closes what the last roll left open, unless players at the table may still be choosing.
func (r *Reader) settleForWords() {
	if !r.Live {
		r.Try(func() bool { r.Settle(); return true })
	}
}

func (r *Reader) readMoves(line Phrase) {
	if r.isWrittenIn && len(line.Text()) <= longestMove {
		r.doubtUnplayed(line)
	} else if r.after == 0 && len(line.Text()) <= longestMove {
		doubts := len(r.line.Doubts)
		for _, read := range []func(Phrase) bool{r.readMap, r.readSheet, r.readShorthand} {
			done, refusal := r.Try(func() bool { return read(line) })
			if done {
				return
			} else if refusal != "" {
				r.Doubt("This could not be played, and stays as narration. " + refusal)
				break
			}
		}
		if len(r.line.Doubts) == doubts {
			r.DoubtNarration(line)
		}
	}
	r.settleForWords()
	r.Narrate(line.Text())
	if named := slices.DeleteFunc(r.Everyone(line.Cut(0, 100)), (*projections.Character).InParty); len(named) > 0 {
		r.Recent = named[len(named)-1]
	}
}

func (r *Reader) doubtUnplayed(line Phrase) {
	hasMove := false
	r.Try(func() bool {
		r.after = 0
		hasMove = r.readSheet(line) || r.readShorthand(line)
		return false
	})
	if hasMove {
		r.Doubt("This is new among lines that came in before, so it is added to the past as words, and changes no sheet. To play it, move it to the end.")
	}
}

func (r *Reader) readShorthand(line Phrase) bool { return r.game.Read != nil && r.game.Read(r, line) }

// DoubtNarration speaks up for a line that looks as if more was meant.
func (r *Reader) DoubtNarration(line Phrase) {
	r.doubtUnquoted(line)
	r.doubtPlayer(line)
	for at, w := range line.Words {
		isHint := w.Kind == Signed || w.Is(r.game.Telltales) || w.Kind == Number && line.At(at-1).Is("for takes took") && line.At(at+1).Kind == Mark
		if w.Kind == Dice || w.Kind == Number && r.mayBeRoll(line, at) || isHint && len(r.Everyone(line.Cut(at-4, at+4))) > 0 {
			var mend Mend
			if who, _ := r.NamedBefore(line, at); who == nil && line.At(at-1).IsCapital() {
				mend = r.Misspelt(line.At(at - 1))
			}
			r.Doubt("This may hold dice or a sheet, but is not in the shorthand, so it stays as narration.", mend)
			return
		}
	}
}

func (r *Reader) doubtPlayer(line Phrase) {
	if calls := r.cast.calls[line.At(0).Key]; len(calls) == 1 && calls[0].closeness == player {
		r.Doubt(line.At(0).Text+" is a player. Is this table talk?", r.Mend("It is table talk", line.Text(), "("+line.Text()+")"))
	}
}

func (r *Reader) mayBeRoll(line Phrase, at int) bool {
	if line.At(at-1).Is("v vs dc ac rolled rolls roll nat -> hp check save") || line.At(at+1).Is("v vs against dmg damage hp") {
		return true
	}
	start := line.Start(at, ClauseEnds)
	who, _ := r.Named(line, start)
	return (line.At(at+1).Kind == Mark || at-start <= 2 && line.At(at+2).Kind == Mark && !english.IsPlural(line.At(at+1).Key)) && at-start <= 4 && (who != nil || at-start == 1 && line.At(start).IsCapital() && r.Misspelt(line.At(start)).Label != "")
}
