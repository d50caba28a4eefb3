package commit

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// However busy the other slots stay, a lane reaches every job, and those of one slot in their order.
func TestALaneSweepsEverySlotAndKeepsEachInOrder(t *testing.T) {
	const waiting = 600
	random := rand.New(rand.NewPCG(1, 2))
	l := &lane[any]{arrivals: make(chan *job[any], waiting)}
	arrived, born, last := 0, map[*job[any]]int{}, map[int]time.Time{}
	for batch := range 200 {
		for {
			arrived++
			j := &job[any]{slot: random.IntN(400) * random.IntN(2), deadline: time.Unix(int64(arrived), 0)} // half want slot 0
			if !l.offer(j) {
				break
			}
			born[j] = batch
		}
		require.Len(t, born, waiting)
		for _, j := range l.take(512) {
			require.True(t, j.deadline.After(last[j.slot]))
			last[j.slot] = j.deadline
			delete(born, j)
		}
		for _, since := range born {
			require.Less(t, batch-since, 4*shares)
		}
	}
}
