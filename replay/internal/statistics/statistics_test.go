package statistics

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
)

func tallyOf(unrecorded int, counts ...int) *Histogram {
	var tally Tally
	group := Group{Grade: "imported"}
	for i, count := range counts {
		tally.AddFaces(Faces{Group: group, Sides: len(counts), Face: i + 1, Count: count})
	}
	tally.AddFaces(Faces{Group: group, Sides: len(counts), Count: unrecorded, Unrecorded: true})
	return tally.Report(Reader{}, 0).Dice[0]
}

// The counts are from Z. Labby, "Weldon's Dice, Automated", Chance 22(4), 2009.
func TestLabbysDice(t *testing.T) {
	got := tallyOf(0, 53222, 52118, 52465, 52338, 52244, 53285)
	if math.Abs(got.Chi2-24.73) > 0.005 || math.Abs(got.P-0.000157) > 2e-6 || got.Verdict != Biased ||
		!strings.Contains(got.Text, "too small to notice") {
		t.Errorf("got %+v", got)
	}
}

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		got  *Histogram
		want Verdict
	}{
		"a handful of sixes":           {tallyOf(0, 0, 0, 0, 0, 0, 29), TooFew},
		"thirty sixes":                 {tallyOf(0, 0, 0, 0, 0, 0, 30), Biased},
		"even counts":                  {tallyOf(0, 20, 20, 20, 20), Consistent},
		"only extremes always noted":   {tallyOf(240, 150, 90, 90, 90, 90, 150), Incomplete},
		"the same with nothing absent": {tallyOf(0, 150, 90, 90, 90, 90, 150), Biased},
		"gaps cannot explain it":       {tallyOf(50, 500, 90, 90, 90, 90, 90), Biased},
		"one gap in hundreds":          {tallyOf(1, 90, 95, 85, 90), Consistent},
		"nothing recorded":             {tallyOf(90, 0, 0, 0, 0), Incomplete},
		"a die of one face":            {tallyOf(0, 50), TooFew},
	} {
		if test.got.Verdict != test.want || math.IsNaN(test.got.P+test.got.Chi2+test.got.Adjusted+test.got.Mean) {
			t.Errorf("%s: %+v, want %s", name, test.got, test.want)
		}
	}
}

// exactTails gives the chance of each sum of squared counts or more, by dealing the rolls out face by face.
func exactTails(sides, rolls, limit int) []float64 {
	ways := make([][]float64, rolls+1)
	ways[0] = make([]float64, limit+1)
	ways[0][0] = 1
	for range sides {
		next := make([][]float64, rolls+1)
		for i := range next {
			next[i] = make([]float64, limit+1)
		}
		for dealt, squares := range ways {
			weight := 1.0
			for count := 0; dealt+count <= rolls && weight > 1e-30; count++ {
				for sum, chance := range squares {
					next[dealt+count][min(limit, sum+count*count)] += chance * weight
				}
				weight *= float64(rolls-dealt-count) / float64(count+1) / float64(sides)
			}
		}
		ways = next
	}
	tails := ways[rolls]
	for sum := limit - 1; sum >= 0; sum-- {
		tails[sum] += tails[sum+1]
	}
	return tails
}

func TestSmallSamplesAreNotAccusedTooOften(t *testing.T) {
	for _, sides := range []int{2, 3, 4, 6, 8, 12, 20} {
		rolls := rollsPerFace * sides
		tails := exactTails(sides, rolls, 1000)
		for _, level := range []float64{falseAlarms, falseAlarms / 10, falseAlarms / 100, falseAlarms / 1000} {
			for squares, exact := range tails {
				statistic := float64(squares*sides)/float64(rolls) - float64(rolls)
				if cautiousTail(statistic, sides, rolls) < level {
					if exact > level {
						t.Errorf("d%d at level %g accuses %g of fair dice", sides, level, exact)
					}
					break
				}
			}
		}
	}
}

func TestRunTailAgreesWithCounting(t *testing.T) {
	const trials, chance = 11, 0.3
	for length := range trials + 2 {
		want := 0.0
		for pattern := range uint(1 << trials) {
			longest := 0
			for rest := pattern; rest != 0; rest &= rest << 1 {
				longest++
			}
			if wins := float64(bits.OnesCount(pattern)); longest >= length {
				want += math.Pow(chance, wins) * math.Pow(1-chance, trials-wins)
			}
		}
		if got := runTail(trials, length, chance); math.Abs(got-want) > 1e-12 {
			t.Errorf("a run of %d: %v, want %v", length, got, want)
		}
	}
}

func TestStreaksCatchWhatCountsCannot(t *testing.T) {
	var tally Tally
	for i := range 120 {
		tally.AddFaces(Faces{Group: Group{Grade: "entered"}, Sides: 6, Face: i/20 + 1, Count: 1, InOrder: true})
	}
	report := tally.Report(Reader{}, 0)
	streak := report.Streaks[0]
	if report.Dice[0].Verdict != Consistent || streak.Verdict != Biased || streak.High != 60 || streak.Low != 60 || streak.Same != 20 {
		t.Errorf("got %+v and %+v", report.Dice[0], streak)
	}
}

func TestLuck(t *testing.T) {
	var lucky Tally
	for _, chance := range []float64{0.5, 0.2, 0.1, 1} {
		lucky.AddContest(Contest{Sharers: []Group{{}}, Chance: chance, Won: true})
	}
	if got := lucky.Report(Reader{}, 0).Luck[0].P; math.Abs(got-0.02) > 1e-12 {
		t.Errorf("winning all four: %v", got)
	}
	var tally Tally
	for i := range 100 {
		tally.AddContest(Contest{Sharers: []Group{{Character: "Ash"}}, Chance: 0.25, Won: i < 27})
		tally.AddContest(Contest{Sharers: []Group{{Character: "Birch"}}, Chance: 0.25, Won: i < 60})
	}
	luck := tally.Report(Reader{}, 0).Luck
	if luck[1].Verdict != Consistent || luck[1].Expected != 25 || !strings.HasPrefix(luck[2].Text, "Birch's dice: too lucky") {
		t.Errorf("got %+v and %+v", luck[1], luck[2])
	}
}

// campaign makes rolls at a table of five over several sessions, with d20s supplied by the caller.
func campaign(random *rand.Rand, rolls int, sizes []int, d20 func() int) Report {
	var tally Tally
	for i := range rolls {
		player := "ABCDE"[random.IntN(5):][:1]
		group := Group{Grade: []string{"witnessed", "host"}[random.IntN(2)], Seat: player, Character: player, Session: 1 + i/250}
		sides := sizes[random.IntN(len(sizes))]
		face := 1 + random.IntN(sides)
		if sides == 20 {
			face = d20()
		}
		tally.AddFaces(Faces{Group: group, Sides: sides, Face: face, Count: 1, InOrder: true})
		if i%4 == 0 {
			tally.AddContest(Contest{Sharers: []Group{group}, Chance: float64(sides-3) / float64(sides), Won: face > 3})
		}
	}
	return tally.Report(Reader{}, 0)
}

func TestFairCampaignsAreRarelyAccused(t *testing.T) {
	const campaigns = 1500
	random, accused := rand.New(rand.NewPCG(1, 2)), 0
	for i := range campaigns {
		report := campaign(random, []int{200, 600, 2000}[i%3], []int{4, 6, 8, 10, 12, 20}, func() int { return 1 + random.IntN(20) })
		if report.Count(Biased) > 0 {
			accused++
		}
	}
	t.Logf("%d of %d accused", accused, campaigns)
	if accused > campaigns/100 {
		t.Error("that is over 1%")
	}
}

func TestLoadedD20IsCaught(t *testing.T) {
	const runs = 200
	random, caught := rand.New(rand.NewPCG(3, 4)), 0
	loaded := func() int {
		if random.IntN(10) == 0 {
			return 20
		}
		return 1 + random.IntN(19)
	}
	for range runs {
		if campaign(random, 2000, []int{20}, loaded).BySize[0].Verdict == Biased {
			caught++
		}
	}
	t.Logf("%d of %d caught", caught, runs)
	if caught < runs*9/10 {
		t.Error("that is under 90%")
	}
}

func TestLongRunsMatchTheWholeRecurrence(t *testing.T) {
	for _, chance := range []float64{0.5, 1.0 / 3, 0.05} {
		for _, length := range []int{1, 2, 9, 16, 40, 300} {
			const trials = 50_000
			seen, run := make([]float64, trials+1), math.Pow(chance, float64(length))
			seen[length] = run
			for i := length + 1; i <= trials; i++ {
				seen[i] = seen[i-1] + (1-seen[i-length-1])*(1-chance)*run
			}
			if got := runTail(trials, length, chance); !(math.Abs(got-seen[trials]) <= 1e-9*seen[trials]) {
				t.Errorf("a run of %d at %v: %v, not %v", length, chance, got, seen[trials])
			}
		}
	}
}
