package voice

import "fmt"

// The limits of one file. Each is over twice what Skald's own voice needs, with every game's sentences.
const (
	MaxSize = 256 << 10

	maxLine       = 4000 // bytes, with its $names spelled out
	maxChoices    = 16
	maxConditions = 12

	maxSentence = 500 // bytes
	maxBraces   = 20
	// maxMentions keeps a sentence from multiplying the table's words.
	maxMentions = 8

	// maxPerMoment bounds the cost of a pick, which weighs every sentence of its moment.
	maxPerMoment = 500
	maxPatterns  = 20000

	// Spelled out, a file may come to freeSpelling bytes and spellingPerByte for each of its own.
	freeSpelling    = 64 << 10
	spellingPerByte = 8
)

// A tally holds a file to the limits on all that it spells out.
type tally struct {
	bytesLeft int
	patterns  int
	perMoment map[string]int
}

func newTally(fileSize int) tally {
	return tally{bytesLeft: freeSpelling + spellingPerByte*fileSize, perMoment: map[string]int{}}
}

func (t *tally) spell(text string) error {
	if t.bytesLeft -= len(text); t.bytesLeft < 0 {
		return fmt.Errorf("with its names and choices spelled out, a voice may be at most %d KiB more than %d times its size", freeSpelling>>10, spellingPerByte)
	}
	return nil
}

func (t *tally) addSentence(moment, text string) error {
	t.patterns++
	t.perMoment[moment]++
	switch {
	case len(text) > maxSentence:
		return fmt.Errorf("a sentence may be at most %d bytes", maxSentence)
	case t.perMoment[moment] > maxPerMoment:
		return fmt.Errorf("the choices come to more than %d sentences for [%s]", maxPerMoment, moment)
	case t.patterns > maxPatterns:
		return fmt.Errorf("the choices come to more than %d sentences", maxPatterns)
	}
	return t.spell(text)
}
