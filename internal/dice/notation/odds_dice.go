package notation

import "slices"

// spread holds the probabilities of the whole numbers from lowest upwards.
type spread struct {
	lowest  int
	weights []float64
}

func certain(value int) spread { return spread{lowest: value, weights: []float64{1}} }

// mix adds weight times other, moved up by shift, into target.
func (r *reckoner) mix(target *spread, other spread, shift int, weight float64) {
	if len(other.weights) == 0 || weight == 0 {
		return
	}
	start := other.lowest + shift
	if len(target.weights) == 0 {
		target.lowest = start
	}
	below := max(0, target.lowest-start)
	above := max(0, start+len(other.weights)-target.lowest-len(target.weights))
	if !r.afford(1, below+above+len(other.weights)+min(below, 1)*len(target.weights)) {
		return
	}
	if below > 0 {
		target.weights, target.lowest = slices.Concat(make([]float64, below), target.weights), start
	}
	target.weights = append(target.weights, make([]float64, above)...)
	for i, probability := range other.weights {
		target.weights[start-target.lowest+i] += product(weight, probability)
	}
}

func (r *reckoner) termOdds(term *diceTerm) []outcome {
	count, sides, err := (&roller{pools: map[node]*pool{}}).size(term)
	if err != nil || !r.afford(max(sides, 3), fractionStep) {
		return r.giveUp()
	}
	die := r.explodedOdds(standingOdds(sides, &term.modifiers), sides, &term.modifiers)
	total := certain(0)
	if len(term.selections) > 0 {
		total = r.keptOdds(die, count, &term.modifiers)
	} else {
		if len(term.explode) == 0 || term.explosion == compounding {
			die = r.scored(die, &term.modifiers)
		}
		for i := 0; i < count && !r.gaveUp(); i++ {
			total = r.convolve(total, die)
		}
	}
	if !r.afford(len(total.weights), fractionStep) {
		return nil
	}
	var outcomes []outcome
	for i, probability := range total.weights {
		if probability > 0 {
			outcomes = append(outcomes, outcome{whole(total.lowest + i), probability})
		}
	}
	return outcomes
}

func (r *reckoner) convolve(a, b spread) (sum spread) {
	for i, weight := range b.weights {
		r.mix(&sum, a, b.lowest+i, weight)
	}
	return sum
}

func scoreOf(value int, rules *modifiers) int {
	if !rules.counts() {
		return value
	}
	return rules.score(whole(value)).Sign()
}

func (r *reckoner) scored(values spread, rules *modifiers) (scores spread) {
	for i, weight := range values.weights {
		r.mix(&scores, certain(0), scoreOf(values.lowest+i, rules), weight)
	}
	return scores
}

// standingOdds gives the face that stands once all rerolls are done.
func standingOdds(sides int, rules *modifiers) spread {
	lowest, highest := faceRange(sides)
	var allowed, secondTries float64
	for face := lowest; face <= highest; face++ {
		if !rules.reroll.match(face, sides) {
			allowed++
			if rules.rerollOnce.match(face, sides) {
				secondTries++
			}
		}
	}
	faces := spread{lowest: lowest, weights: make([]float64, highest-lowest+1)}
	for face := lowest; face <= highest; face++ {
		switch {
		case rules.reroll.match(face, sides):
		case rules.rerollOnce.match(face, sides):
			faces.weights[face-lowest] = secondTries / (allowed * allowed)
		default:
			faces.weights[face-lowest] = (secondTries + allowed) / (allowed * allowed)
		}
	}
	return faces
}

// explodedOdds follows one base die through its explosions. Compounding sums
// the faces; otherwise each die is scored alone and the scores are summed.
func (r *reckoner) explodedOdds(faces spread, sides int, rules *modifiers) (done spread) {
	if len(rules.explode) == 0 {
		return faces
	}
	going, penalty := certain(0), 0
	for left := 1.0; left > negligible && !r.gaveUp(); {
		var next spread
		explodes := 0.0
		for i, weight := range faces.weights {
			face, target := faces.lowest+i, &done
			if rules.explode.match(face, sides) {
				target, explodes = &next, explodes+weight
			}
			if rules.explosion != compounding {
				face = scoreOf(face-penalty, rules)
			}
			r.mix(target, going, face, weight)
		}
		r.afford(len(faces.weights), fractionStep/4)
		going, left = next, product(left, explodes)
		if rules.explosion == penetrating {
			penalty = 1
		}
	}
	return done
}

// keptOdds deals the dice out to the values from the lowest up, so each die's rank is known as it is placed.
func (r *reckoner) keptOdds(die spread, count int, rules *modifiers) spread {
	from, to := rules.keptRanks(count)
	byPlaced := make([]spread, count+1)
	byPlaced[0] = certain(0)
	for i, chance := range die.weights {
		if !r.afford(count+1, count+1) {
			break
		}
		score, next := scoreOf(die.lowest+i, rules), make([]spread, count+1)
		for placed, sums := range byPlaced {
			weight := 1.0
			for more := 0; placed+more <= count; more++ {
				kept := max(0, min(placed+more, to)-max(placed, from))
				r.mix(&next[placed+more], sums, kept*score, weight)
				weight = weight * chance * float64(count-placed-more) / float64(more+1)
			}
		}
		byPlaced = next
	}
	return byPlaced[count]
}
