// Package reseat decides who sits where when a run's places change, or when a place comes free for
// someone who was displaced. Its functions are pure.
//
// Rides are intervals, so a class can seat its riders exactly when no leg's load exceeds its places.
// Solve therefore gives out classes by load and priority alone, and then seats each class by itself,
// moving as few riders as a bounded search can.
package reseat

// Place is one usable place. Places of a class are listed by car, row and position.
type Place struct {
	Car, Row      int
	Level         string
	Letter        string
	Window, Aisle bool
}

// Seat names a place: Class indexes the classes, Place that class's places.
type Seat struct{ Class, Place int }

// None is the seat of a rider who has no place.
var None = Seat{nowhere, nowhere}

// nowhere stands for no class and for no place.
const nowhere = -1

// Rider is someone who holds a place on the run, or is owed one.
type Rider struct {
	// From and To are the legs still to ride, [From, To), with From < To.
	From, To int
	// Party is shared by the riders of one order, and by nobody else.
	Party int
	// Seat is where they are now, or None if that place is gone or they have none. Present seats never clash.
	Seat Seat
	// Like is the place that they have or had. Its Level counts most, then Window, Aisle and Letter, then its Car.
	Like Place
	// Own is the class that they paid for, or -1 if the train no longer has it.
	Own int
	// Better lists other classes to try, in order, at no harm to them.
	Better []int
	// Worse lists the classes to try last, in order, as a downgrade.
	Worse []int
	// Aboard riders are on the train already, and are never moved from a Seat that survives.
	// They all have the same From, and no rider has a smaller one.
	Aboard bool
	// Waiting riders were displaced earlier, so their Seat is None. They take only room that is left over,
	// though others may be shifted within their class to make a whole place of it.
	Waiting bool
}

func (r *Rider) seated() bool { return r.Seat != None }
func (r *Rider) pinned() bool { return r.seated() && r.Aboard }
func (r *Rider) guest() bool  { return r.seated() && r.Seat.Class != r.Own }

// Solve returns each rider's seat, or None. Riders come in order of priority, the first being the last
// to be displaced. The result is deterministic, and keeps these promises, strongest first:
//
//  1. No two riders share a place on a leg, and each has one place for the whole ride.
//  2. A rider who needs a place gets one in Own, else in Better, else in Worse, if that class has room on every leg.
//  3. Nobody is downgraded or unseated for a later rider of the same Own class. A guest, whose Seat is in
//     another class than Own, stays in that class unless its owners need the room.
//  4. Few riders are moved from seats that survive.
//  5. Riders who get new places sit with their party where they can, and then in a place like their old one.
func Solve(legs int, classes [][]Place, riders []Rider) []Seat {
	seats := make([]Seat, len(riders))
	sitters := make([]sitter, len(riders))
	members := make([][]*sitter, len(classes))
	for i, class := range chooseClasses(legs, classes, riders) {
		seats[i].Class, sitters[i] = class, newSitter(&riders[i], class)
		if class != nowhere {
			members[class] = append(members[class], &sitters[i])
		}
	}
	for class, places := range classes {
		seatClass(legs, places, members[class])
	}
	for i := range seats {
		seats[i].Place = sitters[i].at
	}
	return seats
}
