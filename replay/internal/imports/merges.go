package imports

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Merge suggests that one character of the cast is another. None is made unless it is asked for.
type Merge struct {
	Name string `json:"name"`
	Into string `json:"into"`
	// Sure is set where both are a player's main character, and the names differ as one person's do.
	Sure bool `json:"sure"`
}

// A likeness is how two names resemble each other.
type likeness int

const (
	unlike likeness = iota
	// titled is a name with words before it or after a dash: "Sir Gustav", but also "Dire Wolf" and "Gustav - Hound".
	titled
	// numbered is a name with a token's number after it.
	numbered
	// lengthened is a name with words after it: "Gustav Fenwarden", but also "Goblin Boss".
	lengthened
	// respelled is a name with one letter changed, or with a remark in brackets.
	respelled
)

// A suspect is a member of the cast, as the search for merges sees it.
type suspect struct {
	CastMember
	// words are those of the folded name, without any remark or number at its end.
	words    []string
	numbered bool
	// accounts counts its messages by the account that sent them.
	accounts map[string]int
	// into is the busiest of those that it seems to be, which may be itself.
	into *suspect
}

var nameEnding = regexp.MustCompile(`\s*(?:[(\[][^()\[\]]*[)\]]|#?\d+)$`)

// likelyMerges looks among a cast, which has the busiest first, for names of one character. Names alone cannot
// tell "Gustav Fenwarden" from "Goblin Boss", so it is sure only of what a player, and no GM, mostly goes by.
func likelyMerges(cast []CastMember, files []File) []Merge {
	suspects, byGM := suspectsOf(cast[:min(len(cast), maxCharacters)], files)
	plays, knowsGM := playersAmong(suspects, byGM)
	merges := []Merge{}
	for i, one := range suspects {
		for _, other := range suspects[:i] {
			if one.into != other.into && one.likeness(other) >= lengthened && one.sharesAccount(other, plays) {
				unite(suspects, one.into, other.into)
			}
		}
	}
	for _, one := range suspects {
		if one.into != one {
			sure := knowsGM && one.Side != events.SideFoes && one.into.Side != events.SideFoes && one.isMain(suspects, plays)
			merges = append(merges, Merge{Name: one.Name, Into: one.into.Name, Sure: sure})
		}
	}
	kinds := kindsAmong(suspects)
	for i, one := range suspects {
		for _, other := range suspects[:i] {
			if one.into == one && other.into == other && one.mayBe(other, plays, kinds) {
				one.into = other
				merges = append(merges, Merge{Name: one.Name, Into: other.Name})
			}
		}
	}
	return merges
}

func suspectsOf(cast []CastMember, files []File) (suspects []*suspect, byGM map[string]bool) {
	bySpeaker, byGM := map[string]*suspect{}, map[string]bool{}
	for _, member := range cast {
		folded := names.Fold(member.Name)
		ending := nameEnding.FindString(folded)
		one := &suspect{CastMember: member, accounts: map[string]int{}, numbered: strings.ContainsFunc(ending, unicode.IsDigit)}
		one.words = strings.FieldsFunc(strings.TrimSuffix(folded, ending), func(r rune) bool { return strings.ContainsRune(" ,・·", r) })
		if one.into = one; len(one.words) > 0 && !names.IsNarrator(member.Name) {
			suspects = append(suspects, one)
			for _, speaker := range member.Speakers {
				bySpeaker[speaker] = one
			}
		}
	}
	narrates := map[string]bool{}
	for _, file := range files {
		for i := range file.Messages {
			message := &file.Messages[i]
			if message.Player == "" {
				continue
			}
			if _, seen := narrates[message.Speaker]; !seen {
				narrates[message.Speaker] = names.IsNarrator(message.Speaker)
			}
			if message.ByGM || narrates[message.Speaker] {
				byGM[message.Player] = true
			}
			if one := bySpeaker[message.Speaker]; one != nil {
				one.accounts[message.Player]++
			}
		}
	}
	return suspects, byGM
}

// playersAmong returns the accounts that are no GM's, and whether it could tell. A GM goes by far more first names than a player.
func playersAmong(suspects []*suspect, byGM map[string]bool) (plays map[string]bool, knowsGM bool) {
	const fewestOfAGM = 4
	used, most := map[string]map[string]bool{}, 0
	for _, one := range suspects {
		for account := range one.accounts {
			if used[account] == nil {
				used[account] = map[string]bool{}
			}
			used[account][one.words[0]] = true
			most = max(most, len(used[account]))
		}
	}
	plays = map[string]bool{}
	for account, firstNames := range used {
		plays[account] = !byGM[account] && (len(firstNames) < fewestOfAGM || 2*len(firstNames) <= most)
	}
	return plays, len(byGM) > 0 || most >= fewestOfAGM
}

// kindsAmong counts the names that start with each word. One that several start with, such as "Goblin", is nobody's own.
func kindsAmong(suspects []*suspect) map[string]int {
	kinds, seen := map[string]int{}, map[string]bool{}
	for _, one := range suspects {
		if name := strings.Join(one.words, " "); len(one.words) > 1 && !seen[name] {
			seen[name] = true
			kinds[one.words[0]]++
		}
	}
	return kinds
}

func unite(suspects []*suspect, a, b *suspect) {
	if slices.Index(suspects, b) < slices.Index(suspects, a) {
		a, b = b, a
	}
	for _, one := range suspects {
		if one.into == b {
			one.into = a
		}
	}
}

func (s *suspect) sharesAccount(other *suspect, among map[string]bool) bool {
	for account := range s.accounts {
		if among[account] && other.accounts[account] > 0 {
			return true
		}
	}
	return false
}

// isMain reports whether most of some player's messages are by those that s seems to be.
func (s *suspect) isMain(suspects []*suspect, plays map[string]bool) bool {
	for account := range s.accounts {
		lead := 0
		for _, one := range suspects {
			if one.into == s.into {
				lead += one.accounts[account]
			} else {
				lead -= one.accounts[account]
			}
		}
		if plays[account] && lead > 0 {
			return true
		}
	}
	return false
}

func (s *suspect) isPlayed(plays map[string]bool) bool { return s.sharesAccount(s, plays) }

// mayBe reports whether a pair that nothing vouches for is still worth a look.
func (s *suspect) mayBe(other *suspect, plays map[string]bool, kinds map[string]int) bool {
	likeness := s.likeness(other)
	switch {
	case likeness == unlike:
		return false
	case s.sharesAccount(other, plays):
		return true
	case likeness == titled, s.isPlayed(plays) && other.isPlayed(plays):
		return false
	}
	return likeness != lengthened || kinds[s.words[0]] < 2
}

func (s *suspect) likeness(other *suspect) likeness {
	short, long := s.words, other.words
	if len(short) > len(long) {
		short, long = long, short
	}
	starts := slices.Equal(short, long[:len(short)])
	switch {
	case starts && len(short) == len(long) && (s.numbered || other.numbered):
		return numbered
	case s.numbered || other.numbered:
		return unlike
	case len(short) == len(long) && slices.EqualFunc(short, long, nearlySame):
		return respelled
	case starts && !strings.ContainsFunc(long[len(short)], unicode.IsLetter):
		return titled
	case starts:
		return lengthened
	case slices.Equal(short, long[len(long)-len(short):]):
		return titled
	}
	return unlike
}

// nearlySame allows a word of some length one letter added, dropped or changed, but not its first: "Wight" is no "Night".
func nearlySame(a, b string) bool {
	if a == b || a[0] != b[0] {
		return a == b
	}
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	same := 0
	for same < len(short) && short[same] == long[same] {
		same++
	}
	if len(long) < 5 || same == 0 || len(long)-len(short) > 1 {
		return false
	}
	rest := long[same+1:]
	return slices.Equal(rest, short[len(short)-len(rest):])
}
