package imports

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A Report accounts for everything in a file. It covers secret messages too, so it is for the owner alone.
type Report struct {
	Format string `json:"format"`
	Title  string `json:"title"`
	// Messages counts the chat messages that were read, or the rolls of a tally.
	Messages int `json:"messages"`
	Secret   int `json:"secret_messages"`
	Rolls    int `json:"rolls"`
	Faces    int `json:"faces"`
	// Unrecorded counts throws whose face nobody wrote down.
	Unrecorded int `json:"unrecorded"`
	// Dice counts the faces by die, as in {"d20": 17}.
	Dice map[string]int `json:"dice"`
	// Speakers counts the messages under each name as the file spells it.
	Speakers map[string]int `json:"speakers"`
	// Players lists the names used by each of the other tool's accounts.
	Players map[string][]string `json:"players"`
	// Cast lists the speakers who are or would be characters, the busiest first.
	Cast  []CastMember `json:"cast"`
	First time.Time    `json:"first,omitzero"`
	Last  time.Time    `json:"last,omitzero"`

	Added Added `json:"added"`
	// Already counts the messages that the campaign had from an earlier import.
	Already  int                `json:"already"`
	Skipped  []chatlog.Omission `json:"skipped"`
	Warnings []string           `json:"warnings"`
	// Text says all this to a person.
	Text string `json:"text"`
}

// A CastMember is one character of an import.
type CastMember struct {
	Name string `json:"name"`
	// Speakers are the names in the file that are this character.
	Speakers []string `json:"speakers"`
	Messages int      `json:"messages"`
	Side     string   `json:"side,omitempty" enum:"party,allies,foes"`
}

// Added is what an import gives the campaign, or would give it.
type Added struct {
	Messages   int `json:"messages"`
	Faces      int `json:"faces"`
	Sessions   int `json:"sessions"`
	Characters int `json:"characters"`
	Events     int `json:"events"`
}

// survey counts what a log holds.
func survey(log *chatlog.Log, zone *time.Location) *Report {
	report := &Report{
		Format: log.Format, Messages: len(log.Messages),
		Dice: map[string]int{}, Speakers: map[string]int{}, Players: map[string][]string{}, Cast: []CastMember{},
	}
	used := map[string]map[string]bool{}
	for _, message := range log.Messages {
		report.count(message)
		if message.Player != "" && used[message.Player] == nil {
			used[message.Player] = map[string]bool{}
		}
		if message.Player != "" && message.Speaker != "" {
			used[message.Player][message.Speaker] = true
		}
	}
	if !report.First.IsZero() {
		report.First, report.Last = report.First.In(zone), report.Last.In(zone)
	}
	for player, speakers := range used {
		report.Players[player] = append([]string{}, slices.Sorted(maps.Keys(speakers))...)
	}
	for _, tally := range log.Tallies {
		report.Faces += sum(tally.Counts)
		report.Dice[tally.Size.String()] += sum(tally.Counts)
		report.Unrecorded += tally.Unrecorded
	}
	return report
}

func (r *Report) count(message chatlog.Message) {
	if message.Secret {
		r.Secret++
	}
	if message.Speaker != "" {
		r.Speakers[message.Speaker]++
	}
	if !message.At.IsZero() {
		r.First = slices.MinFunc([]time.Time{cmp.Or(r.First, message.At), message.At}, time.Time.Compare)
		r.Last = slices.MaxFunc([]time.Time{r.Last, message.At}, time.Time.Compare)
	}
	for _, roll := range message.Rolls {
		r.Rolls++
		r.Faces += len(roll.Dice)
		for _, die := range roll.Dice {
			r.Dice[die.Size.String()]++
		}
		if roll.Unrecorded != 0 {
			r.Unrecorded++
		}
	}
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
