package notation

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode"
)

// parser reads by recursive descent, and checks each part as soon as it is whole.
type parser struct {
	text  string
	at    int
	depth int
	dice  int // how many the terms read so far ask for
}

func (p *parser) rest() string { return p.text[p.at:] }

// take consumes the first of the words that comes next, in any letter case.
func (p *parser) take(words ...string) string {
	rest := p.rest()
	for _, word := range words {
		if len(rest) >= len(word) && strings.EqualFold(rest[:len(word)], word) {
			p.at += len(word)
			return word
		}
	}
	return ""
}

func (p *parser) skipSpace() {
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.rest(), unicode.IsSpace))
}

// takeSpaced is take after any spaces, which stay unread if no word follows.
func (p *parser) takeSpaced(words ...string) string {
	start := p.at
	p.skipSpace()
	word := p.take(words...)
	if word == "" {
		p.at = start
	}
	return word
}

func (p *parser) digits() string {
	start := p.at
	p.at = len(p.text) - len(strings.TrimLeft(p.rest(), "0123456789"))
	return p.text[start:p.at]
}

func (p *parser) expected(what string) error {
	if p.rest() == "" {
		return fmt.Errorf("the roll ends too soon: expected %s", what)
	}
	return fmt.Errorf("cannot read %.20q: expected %s", p.rest(), what)
}

func (p *parser) sum() (node, error)     { return p.chain(p.product, "+", "-") }
func (p *parser) product() (node, error) { return p.chain(p.signed, "*", "/", "%") }

func (p *parser) chain(operand func() (node, error), operators ...string) (node, error) {
	left, err := operand()
	for err == nil {
		operator := p.takeSpaced(operators...)
		if operator == "" {
			return left, nil
		}
		var right node
		if right, err = operand(); err == nil {
			left, err = newOperation(operator, left, right)
		}
	}
	return nil, err
}

// newOperation refuses what is sure to fail whatever the dice show.
func newOperation(operator string, left, right node) (node, error) {
	result := &operation{operator: operator, left: left, right: right}
	if operator == "+" || operator == "-" || !isConstant(right) {
		return result, nil
	}
	value, err := constantValue(right)
	switch {
	case err != nil:
	case isConstant(left):
		_, err = constantValue(result)
	case operator == "**":
		err = checkExponent(value)
	case operator != "*" && value.Sign() == 0:
		err = errDivisionByZero
	}
	return result, err
}

func (p *parser) signed() (node, error) {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxNesting+1 {
		return nil, fmt.Errorf("the roll is nested too deeply: the most is %d levels", MaxNesting)
	}
	switch p.takeSpaced("-", "+") {
	case "+":
		return p.signed()
	case "-":
		argument, err := p.signed()
		return &call{name: "-", argument: argument}, err
	}
	base, err := p.labelled()
	if err != nil || p.takeSpaced("**") == "" {
		return base, err
	}
	exponent, err := p.signed()
	if err != nil {
		return nil, err
	}
	return newOperation("**", base, exponent)
}

func (p *parser) labelled() (node, error) {
	result, err := p.primary()
	for err == nil && p.takeSpaced("[") != "" {
		label, _, closed := strings.Cut(p.rest(), "]")
		if !closed {
			return nil, errors.New("a label opens with [ and is never closed with ]")
		}
		p.at += len(label) + 1
		result = &labelled{inner: result, label: label}
	}
	return result, err
}

func (p *parser) primary() (node, error) {
	p.skipSpace()
	start := p.at
	if p.take("{") != "" {
		return p.group()
	}
	if name := p.take("floor(", "ceil(", "round(", "abs("); name != "" {
		return p.argument(strings.TrimSuffix(name, "("))
	}
	count, err := p.quantity()
	switch {
	case err != nil:
		return nil, err
	case p.take("d") != "":
		return p.diceTerm(start, count)
	case count == nil:
		return nil, p.expected("a number or dice such as 2d6 (put # before a comment)")
	}
	return count, nil
}

// quantity reads a number or parentheses. It returns nil if neither comes next.
func (p *parser) quantity() (node, error) {
	if p.take("(") != "" {
		return p.argument("")
	}
	text := p.digits()
	if rest := p.rest(); len(rest) > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9' {
		p.at++
		text += "." + p.digits()
	}
	if text == "" {
		return nil, nil
	}
	value, _ := new(big.Rat).SetString(text)
	value, err := bounded(value)
	return &number{value: value}, err
}

func (p *parser) argument(name string) (node, error) {
	argument, err := p.sum()
	if err != nil {
		return nil, err
	}
	if p.takeSpaced(")") == "" {
		return nil, p.expected("a closing )")
	}
	return &call{name: name, argument: argument}, nil
}

var looksLikeDice = regexp.MustCompile(`(?i)^(\d*d(\d|%|f\b)|(k[hl]?|d[hl]|ro?|c[sf]|f)[<>=]?\d|k[hl]\b|[!<>=)}\]])`)

// comment takes what is left. What looks like more dice is refused, since ignoring it would give a wrong total.
func (p *parser) comment() (string, error) {
	if p.takeSpaced("#") != "" || p.rest() == "" {
		return strings.TrimSpace(p.rest()), nil
	}
	end := p.at
	p.skipSpace()
	if p.at == end || looksLikeDice.MatchString(p.rest()) {
		return "", p.expected("an operator such as +, a modifier such as kh1 with no space before it, or # and a comment")
	}
	return p.rest(), nil
}
