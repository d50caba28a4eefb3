// Package moves holds a document's state to the changes that are legal for it.
package moves

import (
	"fmt"
	"slices"
)

// Table lists, for each state, the states that may follow it. A state that it lacks is final.
type Table[S ~string] map[S][]S

// Move changes a state, or leaves it and says why. An illegal move is a fault in the program, and no refusal for a caller.
func (t Table[S]) Move(state *S, to S) error {
	if !slices.Contains(t[*state], to) {
		return fmt.Errorf("a %T cannot go from %s to %s", to, *state, to)
	}
	*state = to
	return nil
}
