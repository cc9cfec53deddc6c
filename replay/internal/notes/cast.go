package notes

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

const (
	longestName, longestAbout = 6, 60
	// mostNamesakes bounds the characters who answer to one short name. The latest are kept.
	mostNamesakes = 30
)

// A roster finds characters by whatever the notes call them.
type roster struct {
	calls map[string][]call
	// indexed counts the state's characters who are in calls.
	indexed int
	// heard holds fuller names, by each of their words, of people who are not characters yet.
	heard map[string]Stranger
}

// A call is one way to name a character. The closer calls win.
type call struct {
	id        string
	closeness int
}

const (
	// A clipping, such as "Ilv", needs its capital.
	clipping = iota
	player
	partOfName
	wholeName
)

// A Stranger is someone whom the notes have named, with any words in brackets after the name.
type Stranger struct {
	Name, About string
	// IsHeard is set if an earlier line gave the name in full, or as a link.
	IsHeard bool
}

func keyOf(p Phrase) string {
	if p.Len() == 1 {
		return p.Words[0].Key
	}
	keys := make([]string, p.Len())
	for i, w := range p.Words {
		keys[i] = w.Key
	}
	return strings.Join(keys, " ")
}

func (c *roster) answer(key, id string, closeness int) {
	if held := c.calls[key]; key != "" && !slices.Contains(held, call{id, closeness}) {
		c.calls[key] = append(held[max(len(held)+1-mostNamesakes, 0):], call{id, closeness})
	}
}

func (c *roster) catchUp(state *projections.State) {
	for ; c.indexed < len(state.Characters); c.indexed++ {
		who := state.Characters[c.indexed]
		name := Lex(who.Name)
		c.answer(keyOf(name), who.ID, wholeName)
		for i, w := range name.Words {
			if w.Kind != Letters || w.Is(FunctionWords) {
				continue
			}
			c.answer(keyOf(name.From(i)), who.ID, partOfName)
			switch isLast := i == name.Len()-1; {
			case !who.Proper && (isLast || name.At(i+1).Kind == Number):
				for _, form := range []string{w.Key, english.Singular(w.Key), english.Plural(w.Key)} {
					c.answer(form, who.ID, partOfName)
				}
			case who.Proper && !english.IsCommonWord(w.Key) && !w.Is(titles):
				c.answer(w.Key, who.ID, partOfName)
			}
		}
		if first := name.At(0).Key; who.InParty() {
			for length := 1; length < len(first); length++ {
				if clipped := first[:length]; utf8.ValidString(clipped) && !english.IsCommonWord(clipped) && !Lex(clipped).At(0).Is(FunctionWords+" i w v d") {
					c.answer(clipped, who.ID, clipping)
				}
			}
		}
	}
}

// FunctionWords are never part of a short name.
const FunctionWords = "the a an of and or to in on at by w with from for vs v then but so some more his her their its into is are was were them him it they he she"

const titles = "brother sister father mother captain lord lady sir king queen prince princess master old young big little high dr doctor professor mr mrs miss ms"

// Named returns the character whose name, or short name, begins at a place, and how many words that takes.
func (r *Reader) Named(p Phrase, at int) (*projections.Character, int) {
	if p.At(at).Kind != Letters {
		return nil, 0
	}
	r.cast.catchUp(r.State)
	for length := min(longestName, p.Len()-at); length > 0; length-- {
		if p.At(at+length-1).Kind == Mark {
			continue
		}
		if who := r.answering(r.cast.calls[keyOf(p.Cut(at, at+length))], p.At(at)); who != nil {
			return who, length
		}
	}
	if p.At(at).Is("the") && !p.At(at+1).Is("the") {
		if who, length := r.Named(p, at+1); who != nil {
			return who, length + 1
		}
	}
	return nil, 0
}

// answering picks among those who answer to a name: the likeliest, and the latest of equals.
func (r *Reader) answering(calls []call, first Word) (best *projections.Character) {
	var rival *projections.Character
	most := -1
	for _, c := range calls {
		who := r.State.Character(c.id)
		if who == nil || c.closeness <= player && !first.IsCapital() {
			continue
		}
		rank := 2 * c.closeness
		if scene := r.State.OpenScene(); scene != nil && scene.Has(c.id) {
			rank++
		}
		if !who.Proper && c.closeness == wholeName {
			rank -= 2 // A later band of the same kind is as likely to be meant.
		}
		if who.Status == "" || who.Proper {
			rank += 10
		}
		if rank == most && who != best && who.Proper {
			rival = best
		} else if rank > most {
			rival = nil
		}
		if rank >= most {
			best, most = who, rank
		}
	}
	if rival != nil && most < 10+2*player {
		return nil
	} else if rival != nil {
		r.Doubt("“"+first.Text+"” may be "+rival.Name+" or "+best.Name+", and is taken as "+best.Name+".", r.Mend("It is "+rival.Name, first.Text, rival.Name))
	}
	return best
}

// Whole returns the character whom a phrase names and no more, or nil.
func (r *Reader) Whole(p Phrase) *projections.Character {
	if who, length := r.Named(p, 0); length == p.Len() {
		return who
	}
	return nil
}

// NamedBefore returns the character whose name ends just before a place, and where it begins.
func (r *Reader) NamedBefore(p Phrase, end int) (*projections.Character, int) {
	for start := max(end-longestName, 0); start < end; start++ {
		if who := r.Whole(p.Cut(start, end)); who != nil {
			return who, start
		}
	}
	return nil, end
}

// Everyone returns the characters whom a phrase names, in order.
func (r *Reader) Everyone(p Phrase) (named []*projections.Character) {
	for at := 0; at < p.Len(); at++ {
		if who, length := r.Named(p, at); who != nil {
			if at += length - 1; !slices.Contains(named, who) {
				named = append(named, who)
			}
		}
	}
	return named
}

// NameEnd returns the place after the capitalised name that begins at a place.
func NameEnd(p Phrase, start int) int {
	end := start
	for at := start; at < start+longestName; at++ {
		if w := p.At(at); w.IsCapital() {
			end = at + 1
		} else if at == start || !w.Is("the of de van von") {
			break
		}
	}
	return end
}

// NameStart returns where the name of someone new begins, which ends just before a place: capitalised words, or else a short noun.
func NameStart(p Phrase, end int) int {
	start := end
	for isProper := p.At(end - 1).IsCapital(); start > max(end-longestName, 0); start-- {
		w := p.At(start - 1)
		joins := isProper && w.Is("the of") && p.At(start-2).IsCapital() && !p.At(start-2).Is(FunctionWords) && !english.IsCommonWord(p.At(start-2).Key)
		isVerb := start < end && !w.Is(titles) && (english.IsDeed(w.Key+" it") || english.Predicate(w.Key+" it"))
		if !joins && (w.Kind != Letters || w.Is(FunctionWords) || w.Count() > 0 || isVerb || isProper && !w.IsCapital() || !isProper && end-start == 3) {
			break
		}
	}
	return start
}

// hear remembers the fuller names in some open words.
func (r *Reader) hear(p Phrase, links []wikilink.Link) {
	note := func(name Phrase, about string) {
		for _, w := range name.Words {
			if w.IsCapital() && !w.Is(titles+" "+FunctionWords) {
				r.cast.heard[w.Key] = Stranger{Name: name.Text(), About: about, IsHeard: true}
			}
		}
	}
	for at := 0; at < p.Len(); at++ {
		end := NameEnd(p, at)
		// Any word has a capital at the start of a sentence.
		if w := p.At(at); end < at+2 || !w.Is(titles) && (p.At(at-1).Kind == Mark || w.Text == strings.ToUpper(w.Text)) || p.Cut(at, end).Has("of") {
			continue
		}
		about := ""
		if near := p.Cut(end, end+longestAbout); near.At(0).Key == "(" {
			about = near.Cut(1, near.Closing(0)).Text()
		}
		// Figures in brackets are a sheet, and describe nobody.
		if strings.ContainsAny(about, digits) {
			about = ""
		}
		note(p.Cut(at, end), about)
		at = end
	}
	for _, link := range links {
		note(Lex(names.Clean(link.Name)), "")
	}
}

// Stranger returns all that the notes have said of someone who is about to become a character.
func (r *Reader) Stranger(name Phrase) Stranger {
	if heard, found := r.cast.heard[name.At(name.Len()-1).Key]; found && name.At(0).IsCapital() && strings.Contains(names.Fold(heard.Name), keyOf(name)) {
		return heard
	}
	return Stranger{Name: name.Text()}
}

// DoubtStranger speaks up if the word that names someone new may be a slip for a character.
func (r *Reader) DoubtStranger(stranger Stranger, w Word) {
	if mend := r.Misspelt(w); mend.Label != "" {
		r.Doubt("Nobody is called "+stranger.Name+" yet, so this is someone new.", mend)
	}
}

// Misspelt offers the character whose name a word may be a slip for.
func (r *Reader) Misspelt(w Word) Mend {
	var firsts []string
	for _, who := range r.State.Characters[:min(len(r.State.Characters), 100)] {
		firsts = append(firsts, english.Bare(who.Name), Lex(who.Name).At(0).Text)
	}
	if meant := names.Nearest(w.Text, firsts); meant != "" && len(w.Text) > 3 && !names.Same(meant, w.Text) {
		return r.Mend("I meant "+meant, w.Text, meant)
	}
	return Mend{}
}
