package notes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A Sheet is a line that may be a hero: "Priya = Sarn, she. …" or "Sarn (Priya): …".
type Sheet struct {
	Name, Player, Pronouns string
	// Rest is the clauses after the name.
	Rest []Phrase
	// IsSure is set if it can hardly be anything else: it names a player, and gives pronouns or comes before any play.
	IsSure bool
}

var unbracket = strings.NewReplacer("(", ", ", ")", ", ")

const pronounWords = "she he they it her him them its"

// sheetOf reads the head of a line as a hero's.
func (r *Reader) sheetOf(line Phrase) (s Sheet, is bool) {
	isCast := false
	if isCasting(line) || line.At(1).Is("as") && line.At(0).Kind == Letters && line.At(2).Kind == Letters {
		isCast = isCasting(line) && r.isInCastList()
		s.Player, line = prose.Capitalise(line.At(0).Text), line.From(2)
	}
	end := 0
	for ; end < longestName && line.At(end).Kind == Letters && !strings.ContainsAny(line.At(end).Key, digits); end++ {
		if end > 0 && (line.At(end).Is(pronounWords) || line.At(end+1).Kind >= Number) {
			break
		}
	}
	if s.Name = line.Cut(0, end).Text(); end == 0 || strings.HasSuffix(line.At(0).Key, "'s") {
		return s, false
	}
	rest := Lex(unbracket.Replace(line.From(end).Text()))
	for i, clause := range rest.Split(ClauseEnds) {
		length := 1
		if clause.At(1).Key == "/" && clause.At(2).Is(pronounWords) {
			length = 3
		}
		switch next := clause.At(length); {
		case s.Pronouns == "" && clause.At(0).Is("she he they it") && (length == 3 || next.Kind == Mark || strings.ContainsAny(next.Key, digits)):
			s.Pronouns, clause = clause.At(0).Key, clause.From(length).Trim()
		case s.Player == "" && clause.Len() == 1 && clause.At(0).IsCapital() && strings.Contains(line.Text(), "("+clause.Text()+")") && (i == 0 || len(s.Rest) > 0 && Stats(s.Rest[len(s.Rest)-1]) != nil):
			s.Player, clause = clause.Text(), Phrase{}
		case s.Player == "" && clause.Len() == 3 && keyOf(clause.Cut(0, 2)) == "played by":
			s.Player, clause = clause.At(2).Text, Phrase{}
		}
		if clause.Len() > 0 {
			s.Rest = append(s.Rest, clause)
		}
	}
	s.IsSure = isCast && line.At(end).Kind == Mark || s.Player != "" && NameEnd(line, 0) == end && (s.Pronouns != "" || !r.hasPlayed && !r.Live && line.At(end).Kind == Mark && line.At(line.Closing(end)+1).Kind == Mark)
	s.Name = english.Title(s.Name)
	return s, true
}

// isRoster reports whether a line is a hero's sheet, or the map.
func (r *Reader) isRoster(text string) bool {
	line := Lex(text[:cutAt(text, longestMove)])
	s, is := r.sheetOf(line)
	return is && (s.Player != "" || r.game.IsOwnSheet != nil && r.game.IsOwnSheet(s)) || line.At(0).Is("map places")
}

func isCasting(line Phrase) bool {
	return line.At(0).Kind == Letters && line.At(1).Is("= plays playing") && line.At(2).Kind == Letters
}

// isInCastList reports whether the line in hand is near the top of a page, above any scene, and beside one that says who plays whom.
func (r *Reader) isInCastList() bool {
	lines, at := r.result.Lines, r.line.Number-1
	isBeside := func(other int) bool { return other >= 0 && other < len(lines) && isCasting(Lex(lines[other].Text)) }
	return !r.Live && !r.hasFramed && at < 15 && (isBeside(at-1) || isBeside(at+1))
}

// Persona returns the fields that make the hero, with any words that describe them.
func (s Sheet) Persona(about []Phrase) Fields {
	return Fields{"name": s.Name, "pronouns": s.Pronouns, "about": Join(about)}
}

// readSheet reports whether a line is a hero's.
func (r *Reader) readSheet(line Phrase) bool {
	s, is := r.sheetOf(line)
	if !is || r.game.Sheet == nil {
		return false
	}
	if other := slices.IndexFunc(Games, func(g Game) bool { return g.IsOwnSheet != nil && g.IsOwnSheet(s) }); other >= 0 && Games[other].Ruleset != r.State.Ruleset {
		r.result.Suggests = Games[other].Ruleset
	}
	had := r.Whole(Lex(s.Name))
	if had != nil && had.InParty() && (names.Same(had.Name, s.Name) || s.Player != "") {
		// Each evening's notes may begin with the party.
		if !s.IsSure && (r.game.IsOwnSheet == nil || !r.game.IsOwnSheet(s)) {
			return false
		}
		if r.talk(line.Text(), false); !r.isRepeated && strings.ContainsAny(line.Text(), digits) {
			r.Doubt(had.Name + " has a sheet already, and this line does not change it.")
		}
	} else if !r.game.Sheet(r, s) {
		return false
	} else if had = r.State.FindCharacter(s.Name); had != nil && s.Player != "" {
		r.talk(s.Player+" plays "+s.Name+".", false)
	}
	if had != nil {
		r.cast.answer(names.Fold(s.Player), had.ID, player)
	}
	return true
}

var closeStat = regexp.MustCompile(`\b([A-CE-Za-ce-z][A-Za-z]{0,2}|[Dd][A-Za-z]{1,2})(\d+)\b`)

// Stats cuts a clause such as "HP 12/20 AC 15" into named numbers. It gives none unless that is all that the clause holds.
func Stats(clause Phrase) (stats []Stat) {
	if strings.ContainsAny(clause.Text(), digits) {
		clause = Lex(closeStat.ReplaceAllString(clause.Text(), "$1 $2"))
	}
	for clause.Len() > 0 {
		name, at, next := clause.At(0), 1, 2
		if clause.At(1).Is(": =") {
			at, next = 2, 3
		} else if name.Kind == Number {
			name, at = clause.At(1), 0
		}
		if name.Kind != Letters || clause.At(at).Kind != Number && clause.At(at).Kind != Signed {
			return nil
		}
		stat := Stat{Name: name, Value: clause.At(at).Value}
		if at > 0 && clause.At(next).Key == "/" && clause.At(next+1).Kind == Number {
			stat.Max, next = clause.At(next+1).Value, next+2
		}
		stats, clause = append(stats, stat), clause.From(next)
	}
	return stats
}

// A Stat is a named number on a sheet, with any maximum.
type Stat struct {
	Name       Word
	Value, Max int
}
