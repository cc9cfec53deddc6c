package story

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

type rename struct {
	seq      uint64
	from, to string
}

// renamesIn lists the renames whose old name cannot be an ordinary word, short forms too.
func renamesIn(entries []*Entry) []rename {
	var all []rename
	for _, e := range entries {
		renamed, ok := e.Data.(*events.Renamed)
		if !ok {
			continue
		}
		all = append(all, rename{e.Seq, renamed.From, renamed.To})
		if short := english.ShortName(renamed.From); short != renamed.From && renamed.Ability == 0 {
			all = append(all, rename{e.Seq, short, english.ShortName(renamed.To)})
		}
	}
	return slices.DeleteFunc(all, func(r rename) bool {
		return !names.LooksProper(r.from) || english.IsCommonWord(r.from) || english.Mentions(r.to, r.from) && !names.Same(r.from, r.to)
	})
}

// A respeller carries each rename into what was typed before it. It reads a text once, and never what it has put there.
type respeller struct {
	// byName has each old name's renames, the latest first, and each to the name that it has led to by now.
	byName map[string][]rename
	// lengths has those of the old names, by their first letter, in order.
	lengths map[rune][]int
}

func newRespeller(renames []rename) respeller {
	s := respeller{byName: map[string][]rename{}, lengths: map[rune][]int{}}
	for _, r := range slices.Backward(renames) {
		if now, renamed := s.nameNow(r.to, r.seq+1); renamed {
			r.to = now
		}
		s.byName[r.from] = append(s.byName[r.from], r)
		first, _ := utf8.DecodeRuneInString(r.from)
		if at, found := slices.BinarySearch(s.lengths[first], len(r.from)); !found {
			s.lengths[first] = slices.Insert(s.lengths[first], at, len(r.from))
		}
	}
	return s
}

// nameNow returns what a name that was used at seq has become.
func (s respeller) nameNow(name string, seq uint64) (string, bool) {
	renames := s.byName[name]
	if later := sort.Search(len(renames), func(i int) bool { return renames[i].seq < seq }); later > 0 {
		return renames[later-1].to, true
	}
	return "", false
}

// nameAt returns the length of the longest old name that text begins with, and what it has become.
func (s respeller) nameAt(text string, first rune, seq uint64) (length int, now string) {
	for _, length := range slices.Backward(s.lengths[first]) {
		if length > len(text) {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(text[length:]); unicode.IsLetter(next) || unicode.IsDigit(next) {
			continue
		}
		if now, renamed := s.nameNow(text[:length], seq); renamed {
			return length, now
		}
	}
	return 0, ""
}

// spell leaves a text as it was typed if it would grow as no prose does.
func (s respeller) spell(text string, seq uint64) string {
	const mostGrowth, slack = 3, 1000
	if len(s.byName) == 0 {
		return text
	}
	var out strings.Builder
	copied, before := 0, ' '
	for at, letter := range text {
		if at >= copied && !unicode.IsLetter(before) {
			if length, now := s.nameAt(text[at:], letter, seq); length > 0 {
				out.WriteString(text[copied:at] + now)
				copied = at + length
			}
		}
		if before = letter; out.Len() > mostGrowth*len(text)+slack {
			return text
		}
	}
	return out.String() + text[copied:]
}

// respell also takes the brackets off [[names]].
func (s respeller) respell(e *Entry) {
	if len(s.byName) == 0 && len(e.Notes) == 0 && !bytes.Contains(e.Original.Stored(), []byte("[[")) {
		return
	}
	for _, text := range e.Texts() {
		if spelled := s.spell(wikilink.Plain(text.Value), e.Seq); text.Free && spelled != text.Value {
			e.Event = e.Reworded(text.Field, spelled)
		}
	}
}
