package english

import (
	"slices"
	"strings"
)

// A Piece is a sentence made from typed words, or what is left over.
type Piece struct {
	Kind Kind
	// Typed is its words, with only their shorthand spelled out.
	Typed string
	// Raw is the same words just as they were typed.
	Raw string
	// Doubtful is set for words with no subject that follow a sentence about two people, either of whom it might be.
	Doubtful bool
	// Subject is that of a Whole piece. For any other it is the last that the text had, if that could be this one's too.
	Subject string
	// Verb is the base of its first verb, and Count what that agrees with.
	Verb  string
	Count Count
	// Past is set if that verb was typed in the past tense, and Polished if the words were typed as a sentence.
	Past, Polished bool

	setting Setting
	parts   []part
	// stop is its last mark of punctuation, if that is no full stop.
	stop string
}

// A part is a clause, and the words or marks that join it to the one before.
type part struct {
	joint string
	clause
	// shares is set if it has the subject of the piece, and agrees if that of the clause before. A listed Thing is one of several.
	shares, agrees, listed bool
	// keepsTense is set if it was typed in the past after words in the present.
	keepsTense bool
}

// Text returns a piece without its subject if it is Headless, and with no capital or stop. Plural is for that subject.
func (p Piece) Text(plural bool) string {
	if p.parts == nil {
		return p.Typed
	}
	var out strings.Builder
	for i, each := range p.parts {
		v := voicing{tense: p.setting.Tense, recast: p.Kind == Headless && each.shares && !each.keepsTense, plural: plural}
		if v.backshift = v.tense == Past && !p.setting.Timeless && !p.Polished; p.setting.Timeless || p.Polished {
			v.tense = Present
			if verb := each.mainVerb().verb; verb != nil && verb.forms == pastForm || p.Polished && p.setting.Tense == Past && each.mainVerb().supplied {
				v.tense = Past
			}
		}
		// "Evicted in spring, died in a ditch" is all in the past.
		if next := p.parts[min(i+1, len(p.parts)-1)]; next.agrees && !next.keepsTense && next.mainVerb().verb.forms == pastForm && !v.recast && !next.mainVerb().supplied {
			v.tense = Past
		}
		if first := each.words[min(each.lead, len(each.words)-1)]; p.setting.Timeless && each.mainVerb().supplied && each.kind == Headless && first.verb.forms&participleForm != 0 && !first.isQuality() && len(each.words) > 2 && each.mainVerb().verb.base == "be" {
			v.tense = Past
		}
		if each.opening == "" && (each.mainVerb().supplied || p.Past) && (each.last().among(" ago yesterday ") || each.last().isYear()) {
			v.tense = Past
		}
		from := when(i == 0 && p.Kind == Headless, each.lead)
		v.bare = each.kind == Headless && !each.shares && !each.agrees
		out.WriteString(each.joint + each.write(from, len(each.words), v))
	}
	return out.String()
}

// Lead returns the words, such as "then", that go before the subject of a Headless piece.
func (p Piece) Lead() string {
	if p.Kind != Headless {
		return ""
	}
	return p.parts[0].write(0, p.parts[0].lead, voicing{})
}

// Finish makes a sentence of a piece's words, once they have their subject. It ends in a line break where one was typed.
func (p Piece) Finish(text string) string {
	stop, breaks := strings.CutSuffix(p.stop, "\n")
	if p.parts == nil {
		stop = ""
	}
	if strings.Count(text, "(") <= strings.Count(text, ")") {
		stop = strings.Replace(stop, ")", "", 1)
	}
	return Sentence(text+stop) + prefer(breaks, "\n")
}

// IsSimple reports whether the piece has only one subject.
func (p Piece) IsSimple() bool {
	return !slices.ContainsFunc(p.parts[min(1, len(p.parts)):], func(each part) bool { return each.kind == Whole })
}

// WasSupplied reports whether its first verb is not the table's own.
func (p Piece) WasSupplied() bool { return p.parts[0].mainVerb().supplied }

// Asks reports whether it is a question.
func (p Piece) Asks() bool { return strings.HasPrefix(p.stop, "?") }

// Opens reports whether it was typed at the start of a sentence.
func (p Piece) Opens() bool { return len(p.parts) > 0 && p.parts[0].first().opens }

// LacksVerb reports whether the words were typed without one.
func (p Piece) LacksVerb() bool { return p.parts != nil && (!p.isSentence() || p.WasSupplied()) }
