package game

import "github.com/skald-journal/skald/events"

// A house rule joins the game by implementing any of these. Where several
// rules join at one seam, they have their say in order of id. A Vet method may
// refuse, and runs before any die; nothing else may.

// Settings and sheets.
type (
	// A Validator checks its settings beyond what their tags say.
	Validator interface{ Validate() error }
	// A Partner checks its settings against those of the other rules in a book.
	Partner interface{ Agree(g *Game) error }
	// A Fitter keeps its part of a sheet up to date. It runs after any change, so twice must do no more than once.
	Fitter interface{ Fit(g *Game, c *Creature) }
	// An Adopter changes each existing sheet once, when it comes into force.
	Adopter interface{ Adopt(g *Game, c *Creature) }
	// A Dropper takes its part off each sheet, when it is dropped.
	Dropper interface{ Drop(g *Game, c *Creature) }
	// A Retuner brings each sheet into line with its new settings, where Fit would not.
	Retuner interface{ Retune(g *Game, c *Creature) }
	// A Figurer says what it makes of a sheet, where nothing else there shows it. It may read no secret.
	Figurer interface {
		Figure(c *Creature) (label, value string)
	}
	// A Shelver does away with some abilities.
	Shelver interface{ Shelves() []string }
	// A Sparer has no use for some of its dice, with the settings that it has.
	Sparer interface{ Spares(purpose string) bool }
	// An Answerer settles the prompts that it asked.
	Answerer interface {
		Answer(g *Game, c *Creature, answer string)
	}
)

// Making a character, and earning experience.
type (
	// A Generator makes an adventurer's abilities. Given holds those that the player wrote.
	Generator interface {
		VetAbilities(g *Game, given map[string]int) error
		Generate(g *Game, c *Creature, given map[string]int)
	}
	// A Raiser changes a new character's abilities once they are made.
	Raiser interface{ Raise(g *Game, c *Creature) }
	// An Outfitter gives an adventurer gear and coins. Chosen is what the player listed.
	Outfitter interface {
		VetOutfit(g *Game, class string, chosen []string) error
		Outfit(g *Game, c *Creature, chosen []string)
		// Advice tells a player what there is to choose.
		Advice() string
		// PickList is the gear that one of a class picks from, and Bundles the sets of gear that anyone picks one of.
		PickList(class string) (items []string, most int)
		Bundles() map[string][]string
	}
	// A HitDieGiver returns a character's hit dice, given those of the levels before.
	HitDieGiver interface {
		HitDice(g *Game, c *Creature) []int
	}
	// A Leveller says which level a character has earned, and what the next one takes.
	Leveller interface {
		Earned(c *Creature) (level int, next string)
	}
	// An Advancer adds to a new level.
	Advancer interface{ Advance(g *Game, c *Creature) }
	// An AwardScaler returns the points that an award comes to.
	AwardScaler interface {
		ScaleAward(g *Game, c *Creature, points int) int
	}
)

// Time.
type (
	// A Timekeeper follows each turn of exploring or pausing and each day of travel, and may stop the party there.
	Timekeeper interface {
		Pass(g *Game, party []*Creature, activity string) (stop bool)
	}
	// A MarchVetter may keep a character from exploring or travelling.
	MarchVetter interface {
		VetMarch(g *Game, c *Creature) error
	}
	// A Rester follows one character's rest.
	Rester interface {
		Rest(g *Game, c *Creature, rest Rest)
	}
	// An Embarker follows one character's setting out on an adventure.
	Embarker interface {
		Embark(g *Game, c *Creature, quality int)
	}
	// A Returner follows the party's safe return.
	Returner interface{ Return(g *Game, back Return) }
	// A SessionEnder follows the end of a session. It may not roll.
	SessionEnder interface{ EndSession(g *Game) }
)

// Resolving a task.
type (
	// A TaskVetter may refuse a task.
	TaskVetter interface {
		VetTask(g *Game, t *Task) error
	}
	// A SkillReader gives some skills a meaning. A task may name only a skill that a rule reads.
	SkillReader interface {
		Reads(c *Creature, skill string) bool
		// Skills lists those that it might read, for a page to suggest.
		Skills(c *Creature) []string
	}
	// A TaskHelper changes a task's edge or difficulty. It may not roll or spend, since odds are worked out ahead.
	TaskHelper interface{ Help(g *Game, t *Task) }
	// A TaskResolver says what a task must roll.
	TaskResolver interface{ Trial(g *Game, t *Task) Trial }
	// A TaskSpecialist takes some tasks away from the resolver.
	TaskSpecialist interface {
		Special(g *Game, t *Task) (Trial, bool)
	}
	// A Retrier may have a failed task rolled again.
	Retrier interface{ Retry(g *Game, t *Task) bool }
	// A TaskFollower pays for a task, or suffers for it.
	TaskFollower interface {
		AfterTask(g *Game, t *Task, success bool)
	}
	// An EdgeVetter may refuse what a character puts into a roll. Doing is task, or the deed.
	EdgeVetter interface {
		VetEdge(g *Game, c *Creature, edge events.Edge, doing string) error
	}
	// A SaveHelper adds to a saving throw.
	SaveHelper interface {
		HelpSave(g *Game, c *Creature, sum *Sum)
	}
	// A SaveFollower follows a successful saving throw.
	SaveFollower interface {
		Saved(g *Game, c *Creature, difficulty int)
	}
)

// Ordering turns.
type (
	// An Orderer sets the fighters' ranks and actions as a round begins. Each starts it with one action.
	Orderer interface{ Order(g *Game) }
	// A Declarer has intents stated before any is carried out.
	Declarer interface{ Declaring() Declaring }
	// A DeclarationFollower runs once every intent is stated.
	DeclarationFollower interface{ Declared(g *Game) }
	// A Scheduler runs when a fighter has chosen a deed.
	Scheduler interface{ Schedule(g *Game, d *Deed) }
	// A Narrower picks who is up, given those of the highest rank with an action left.
	Narrower interface {
		Narrow(g *Game, up []*Creature) []*Creature
	}
	// A TurnGiver runs when nobody is up. It returns false to end the round.
	TurnGiver interface{ GiveTurn(g *Game) bool }
	// A TurnFollower runs when a fighter has used an action.
	TurnFollower interface{ AfterTurn(g *Game, c *Creature) }
	// A Phaser says in which phase of the round a deed is carried out. Those after phase 0 wait.
	Phaser interface{ Phase(d *Deed) int }
	// A DeedVetter may refuse a deed. It runs again when a deed that waited comes up, which is then wasted.
	DeedVetter interface {
		VetDeed(g *Game, d *Deed) error
	}
	// A DeedFollower runs as a deed is carried out.
	DeedFollower interface{ Doing(g *Game, d *Deed) }
)

// The course of a fight.
type (
	// A Scaler picks other rules for one fight, by a name that stays the same throughout it.
	Scaler interface {
		Scale(g *Game) (name string, change Amendment)
	}
	// A Joiner places a fighter. Distance is the GM's word for how far off the foes begin.
	Joiner interface {
		Join(g *Game, c *Creature, distance string)
	}
	// A Ranger says how far apart two fighters are, as a number and as a word.
	Ranger interface {
		Apart(from, to *Creature) (int, string)
	}
	// A Pooler has each fighter throw dice of their own as the round ends.
	Pooler interface {
		OwnDice(c *Creature) (purpose string, sides []int)
	}
	// A RoundStarter runs once a round is ordered.
	RoundStarter interface{ StartRound(g *Game) }
	// A Watcher looks the fight over whenever its blows have landed.
	Watcher interface{ Watch(g *Game) }
	// A Clasher strikes blows once everyone has acted.
	Clasher interface{ Clash(g *Game) }
	// A RoundEnder runs last in a round.
	RoundEnder interface{ EndRound(g *Game) }
	// A FightEnder runs as a fight ends. The winner may be empty.
	FightEnder interface{ EndFight(g *Game, winner string) }
)

// The steps of a hit, in order. From Striker to Warder a rule may Ask, and the blow waits.
type (
	// A Readier prepares any blow that a character deals.
	Readier interface{ Ready(g *Game, b *Blow) }
	// An Aimer adds to an attack roll.
	Aimer interface {
		Aim(g *Game, b *Blow, sum *Sum)
	}
	// An Armourer adds to armour class.
	Armourer interface {
		ArmourClass(g *Game, c *Creature) int
	}
	// A Striker decides an attack in place of the d20, unless it returns false.
	Striker interface{ Strike(g *Game, b *Blow) bool }
	// A Judge marks an attack as critical or fumbled.
	Judge interface{ Judge(g *Game, b *Blow) }
	// A Follower adds to an attack that has been told, hit or miss.
	Follower interface{ Follow(g *Game, b *Blow) }
	// A Parrier meets a hit before its damage is rolled.
	Parrier interface{ Parry(g *Game, b *Blow) }
	// A Sizer replaces a hit's damage dice.
	Sizer interface{ Size(g *Game, b *Blow) }
	// A Worsener adds to the damage dice, before they are rolled.
	Worsener interface{ Worsen(g *Game, b *Blow) }
	// A Multiplier changes the damage that was rolled.
	Multiplier interface{ Multiply(g *Game, b *Blow) }
	// A Softener is armour that takes away damage.
	Softener interface{ Soften(g *Game, b *Blow) }
	// A Warder is the last defence before the pools.
	Warder interface{ Ward(g *Game, b *Blow) }
	// An Absorber takes damage in place of hit points, and returns what was too much if that was the last of them.
	Absorber interface {
		Absorb(g *Game, b *Blow, damage int) (excess int, zero bool)
	}
	// A Wounder follows damage that got through.
	Wounder interface{ Wounded(g *Game, b *Blow) }
	// A ZeroRule decides what becomes of an adventurer or hireling with nothing left. Monsters die.
	ZeroRule interface {
		AtZero(g *Game, c *Creature, blow events.Felling)
	}
	// A Sinker is a ZeroRule under which damage goes on below zero. It returns the hit points that an excess leaves.
	Sinker interface {
		Sunk(c *Creature, excess int) int
	}
	// A HealFollower follows healing.
	HealFollower interface {
		Healed(g *Game, c *Creature, revived bool)
	}
)

// Carrying gear.
type (
	// A Carrier may refuse an item that a character would gain.
	Carrier interface {
		VetCarry(g *Game, c *Creature, item events.Item) error
	}
	// A Consumer uses an item up in place of counting it, unless it returns false.
	Consumer interface {
		Consume(g *Game, c *Creature, item *events.Item) bool
	}
	// A Purse pays for something in place of coins, and reports whether it could.
	Purse interface {
		Pay(g *Game, c *Creature, cost int) bool
	}
)
