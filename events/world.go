package events

func init() {
	register[PolePlaced]("pole.placed", Change)
	register[PlaceMarked]("place.marked", Change)
	register[PlaceMoved]("place.moved", Change)
	register[MapErased]("map.erased", Change)
}

// A Point is a spot on the map: each of X and Y runs from 0 to 100, from the top left.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// PolePlaced puts a trait's pole on the map, or moves it.
type PolePlaced struct {
	// Pole is the pole that moves. A new pole's id is the event's.
	Pole string `json:"pole,omitempty"`
	// Hero is empty for a pole that came with the world.
	Hero  string `json:"hero,omitempty"`
	Trait string `json:"trait" text:"name"`
	Point
}

// PlaceMarked adds a place to the map. Its id is the event's.
type PlaceMarked struct {
	Name  string `json:"name" text:"name"`
	About string `json:"about,omitempty" text:"free"`
	Point
	// Unsited is set if nobody has said where it is, and its point only keeps it clear of the others.
	Unsited bool `json:"unsited,omitempty"`
}

// PlaceMoved moves a place.
type PlaceMoved struct {
	Place string `json:"place"`
	Point
}

// MapErased takes a place or a pole off the map.
type MapErased struct {
	ID   string `json:"id"`
	Name string `json:"name" text:"name"`
}
