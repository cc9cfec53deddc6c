package notation

import (
	"errors"
	"strings"
)

// Read is Parse for what a person typed. It reads other spellings of signs, and advantage, and refuses a comment that
// seems meant to change the roll. The expression's String is what to store: typed itself, if Parse reads that rightly.
func Read(typed string) (*Expression, error) {
	if err := checkText(typed); err != nil {
		return nil, err
	}
	text, claimed := cutAdvantageAmongDice(strings.TrimSpace(typed))
	dice, root, tail, err := splitTyped(text)
	if err != nil {
		return nil, err
	}
	words, marked := tail, ""
	if at := strings.IndexAny(tail, "#＃"); at >= 0 {
		words, marked = tail[:at], strings.Replace(tail[at:], "＃", "#", 1)
	}
	words, closing := cutClosingAdvantage(words)
	edge, kept := claimed|closing, alreadyKept(root)
	if edge != 0 && edge != kept {
		if dice, err = withEdge(dice, root, edge); err != nil {
			return nil, err
		}
	}
	if err := checkComment(words); err != nil {
		return nil, err
	}
	// After "2d20kh1", "advantage" is a true comment, and stays.
	if asTyped, err := Parse(typed); err == nil && asTyped.dice == dice {
		return asTyped, nil
	}
	return Parse(strings.TrimSpace(dice + words + marked))
}

// splitTyped returns the dice that text begins with, in plain spelling, and the rest as it was typed.
func splitTyped(text string) (dice string, root node, tail string, err error) {
	spelt := respell(text)
	reader := parser{text: spelt.plain}
	if strings.TrimSpace(reader.text) == "" {
		return "", nil, "", errNothingToRoll
	}
	if root, err = reader.sum(); err != nil {
		return "", nil, "", err
	}
	dice = spelt.plain[:reader.at]
	if err := spelt.checkProducts(len(dice)); err != nil {
		return "", nil, "", err
	}
	rest := strings.TrimSpace(reader.rest())
	if isConstant(root) && rest != "" && rest[0] != '#' {
		return "", nil, "", errors.New("it begins with no dice: write them first and with no spaces, as in 2d6 (after a number alone, put # before a comment)")
	}
	if tail = text[spelt.from[len(dice)]:]; strings.HasPrefix(reader.rest(), rest) {
		_, err = reader.comment() // Only # may follow the dice with no space.
	}
	return dice, root, tail, err
}
