package notation

import "fmt"

func (r *roller) drawTerm(term *diceTerm) error {
	count, sides, err := r.size(term)
	if err != nil {
		return err
	}
	first := len(r.dice)
	for range count {
		if _, err := r.drawFace(sides, false); err != nil {
			return err
		}
	}
	rolled := &pool{}
	for index := first; index < first+count; index++ {
		entries, err := r.finishDie(index, &term.modifiers)
		if err != nil {
			return err
		}
		rolled.entries = append(rolled.entries, entries...)
	}
	r.choose(rolled.entries, &term.modifiers)
	rolled.add(&term.modifiers)
	r.pools[term] = rolled
	return nil
}

func (r *roller) size(term *diceTerm) (count, sides int, err error) {
	value, err := r.total(term.count)
	if err != nil {
		return 0, 0, err
	}
	if count, err = diceCount(value); err != nil {
		return 0, 0, err
	}
	if r.asked += count; r.asked > MaxDice {
		return 0, 0, errTooManyDice
	}
	value = nil
	if term.sides != nil {
		if value, err = r.total(term.sides); err != nil {
			return 0, 0, err
		}
	}
	sides, err = term.dieSize(value)
	return count, sides, err
}

// finishDie draws all the rerolls and explosions of the base die at index.
func (r *roller) finishDie(index int, rules *modifiers) ([]*entry, error) {
	var entries []*entry
	for {
		faces, err := r.settle(index, rules)
		if err != nil {
			return nil, err
		}
		die := r.dice[faces[len(faces)-1]]
		switch {
		case die.Extra && rules.explosion == compounding:
			entries[0].value.Add(entries[0].value, whole(die.Face))
			entries[0].faces = append(entries[0].faces, faces...)
		case die.Extra && rules.explosion == penetrating:
			entries = append(entries, &entry{value: whole(die.Face - 1), faces: faces})
		default:
			entries = append(entries, &entry{value: whole(die.Face), faces: faces})
		}
		if !rules.explode.match(die.Face, die.Sides) {
			return entries, nil
		}
		if index, err = r.drawFace(die.Sides, true); err != nil {
			return nil, err
		}
	}
}

// settle rerolls the die at index until a face stands, and lists its faces with that one last.
func (r *roller) settle(index int, rules *modifiers) (faces []int, err error) {
	for once := rules.rerollOnce; ; {
		faces = append(faces, index)
		die := r.dice[index]
		if !rules.reroll.match(die.Face, die.Sides) {
			if !once.match(die.Face, die.Sides) {
				return faces, nil
			}
			once = nil
		}
		r.dice[index].Rerolled = true
		if index, err = r.drawFace(die.Sides, die.Extra); err != nil {
			return nil, err
		}
	}
}

func (r *roller) drawFace(sides int, extra bool) (index int, err error) {
	if len(r.dice) == MaxDraws {
		return 0, fmt.Errorf("the dice were still exploding or being rerolled after %d faces", MaxDraws)
	}
	face, err := r.source(sides)
	if err != nil {
		return 0, fmt.Errorf("die %d: %w", len(r.dice)+1, err)
	}
	if lowest, highest := faceRange(sides); face < lowest || face > highest {
		return 0, fmt.Errorf("die %d shows %d, but its faces run from %d to %d", len(r.dice)+1, face, lowest, highest)
	}
	r.dice = append(r.dice, Die{Sides: sides, Face: face, Extra: extra})
	return len(r.dice) - 1, nil
}
