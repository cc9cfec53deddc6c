package notation

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// diceTerm reads what follows the "d" of a term that began at start.
func (p *parser) diceTerm(start int, count node) (node, error) {
	term := &diceTerm{count: count}
	if count == nil {
		term.count = &number{value: whole(1)}
	}
	var err error
	switch p.take("f", "%") {
	case "%":
		term.sides = &number{value: whole(100)}
	case "":
		if term.sides, err = p.quantity(); err != nil {
			return nil, err
		}
		if term.sides == nil {
			p.at = start
			return nil, p.expected("a number of sides after the d, as in d6 (put # before a comment)")
		}
	}
	term.start, term.sized = start, p.at
	if term.modifiers, err = p.modifiers(); err != nil {
		return nil, err
	}
	term.text = p.text[start:p.at]
	if err := p.checkCount(term); err != nil {
		return nil, err
	}
	return term, checkSides(term)
}

func (p *parser) checkCount(term *diceTerm) error {
	for _, part := range term.children() {
		if literal, isNumber := part.(*number); isNumber && !literal.value.IsInt() {
			return fmt.Errorf("%s needs whole numbers of dice and sides", term.text)
		}
	}
	if !isConstant(term.count) {
		return nil
	}
	value, err := constantValue(term.count)
	if err != nil {
		return err
	}
	count, err := diceCount(value)
	if p.dice += count; p.dice > MaxDice {
		return errTooManyDice
	}
	return err
}

func checkSides(term *diceTerm) (err error) {
	var value *big.Rat
	if term.sides != nil {
		if !isConstant(term.sides) {
			return nil
		}
		if value, err = constantValue(term.sides); err != nil {
			return err
		}
	}
	_, err = term.dieSize(value)
	return err
}

func (p *parser) group() (node, error) {
	result := &group{}
	for more := true; more; more = p.takeSpaced(",") != "" {
		member, err := p.sum()
		if err != nil {
			return nil, err
		}
		result.members = append(result.members, member)
	}
	if p.takeSpaced("}") == "" {
		return nil, p.expected("a comma or a closing }")
	}
	start := p.at
	var err error
	if result.modifiers, err = p.modifiers(); err != nil {
		return nil, err
	}
	result.text = p.text[start:p.at]
	return result, checkGroup(result)
}

func checkGroup(set *group) error {
	if len(set.reroll)+len(set.rerollOnce)+len(set.explode)+len(set.critical)+len(set.fumble) > 0 || set.order != 0 {
		return errors.New("a { } group can only keep, drop or count successes: put other modifiers on its dice")
	}
	if !set.picksAmongDice() {
		return nil
	}
	member := set.members[0]
	if contains(member, isGroupOrCount) {
		return errors.New("a { } group of one roll picks among its dice, so it cannot hold another group or count of successes")
	}
	if set.counts() && len(termsOf(member)) > 1 && contains(member, isMoreThanAdding) {
		return errors.New("to count successes among several kinds of dice in one { } roll, join them with + alone")
	}
	return nil
}

func isGroupOrCount(part node) bool {
	term, isDice := part.(*diceTerm)
	_, isGroup := part.(*group)
	return isGroup || isDice && term.counts()
}

func isMoreThanAdding(part node) bool {
	switch part := part.(type) {
	case *operation:
		return part.operator != "+" && (part.operator != "-" || !isConstant(part.right)) && !isConstant(part)
	case *call:
		return part.name != "" && !isConstant(part)
	}
	return false
}

func (p *parser) modifiers() (modifiers, error) {
	var found modifiers
	for {
		start := p.at
		if err := p.modifier(&found); err != nil {
			return found, err
		}
		if p.at == start {
			break
		}
	}
	if len(found.failure) > 0 && !found.counts() {
		return found, errors.New("f counts failures, so it needs a success test too, as in 3d6>4f1")
	}
	return found, nil
}

// modifier reads one modifier, if one comes next.
func (p *parser) modifier(found *modifiers) error {
	name := p.take("!!", "!p", "!", "ro", "r", "kh", "kl", "k", "dh", "dl", "d", "cs", "cf", "f", "sa", "sd", "s")
	switch name {
	case "!", "!!", "!p":
		kind := map[string]explosion{"!!": compounding, "!p": penetrating}[name]
		if len(found.explode) > 0 && found.explosion != kind {
			return errors.New("dice can explode in one way only: choose !, !! or !p")
		}
		found.explosion = kind
		return p.condition(&found.explode, 'h')
	case "r":
		return p.condition(&found.reroll, 'l')
	case "ro":
		return p.condition(&found.rerollOnce, 'l')
	case "cs":
		return p.condition(&found.critical, 'h')
	case "cf":
		return p.condition(&found.fumble, 'l')
	case "f":
		return p.condition(&found.failure, 0)
	case "s", "sa":
		found.order = 1
	case "sd":
		found.order = -1
	case "":
		if strings.IndexAny(p.rest(), "<>=") == 0 {
			return p.condition(&found.success, 0)
		}
	default:
		count, err := p.smallNumber(1)
		found.selections = append(found.selections, selection{
			keep: name[0] == 'k', highest: name == "k" || strings.HasSuffix(name, "h"), count: count,
		})
		return err
	}
	return nil
}

// condition adds a test to list. With no number written it uses the operator implied, if there is one.
func (p *parser) condition(list *conditions, implied byte) error {
	operator, sign := p.take(">=", "<=", ">", "<", "="), 1
	if operator != "" && p.take("-") != "" {
		sign = -1
	}
	target, err := p.smallNumber(-1)
	switch {
	case err != nil:
		return err
	case target >= 0:
		*list = append(*list, condition{operator: (operator + "=")[0], target: sign * target})
	case operator == "" && implied != 0:
		*list = append(*list, condition{operator: implied})
	default:
		return p.expected("a number to compare with")
	}
	return nil
}

func (p *parser) smallNumber(missing int) (int, error) {
	text := p.digits()
	if text == "" {
		return missing, nil
	}
	value, err := strconv.ParseInt(text, 10, 30)
	if err != nil {
		return 0, fmt.Errorf("%.20s is too large for a modifier", text)
	}
	return int(value), nil
}
