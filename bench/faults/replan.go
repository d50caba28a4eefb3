package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"railpool/bench/rig"
)

// afterOutbox is how soon orders follow a change whose node has died, if nobody repeats it. The outbox waits 10 s.
const afterOutbox = 20 * time.Second

// dispatcher is the only operator of a railway, and so knows what each run's plan must be.
type dispatcher struct {
	*site
	random *rand.Rand
	runs   []*knownRun
	made   map[string]int // changes, by kind
	sent   int

	kills      int
	unanswered int // kills between a change's request and its answer
	committed  int // those of them after which the change was in the log
	unfollowed int // those of them that left orders still to follow
	byOutbox   []time.Duration
}

// killReplans changes well-filled runs among their buyers, and kills the node while it is at work on most of the changes.
func killReplans(ctx context.Context, t *trial) error {
	// A run has more tickets than follow it in one step.
	size := either(t, timetable{trains: 5, days: 2, seats: 300}, timetable{trains: 2, days: 1, seats: 200})
	s, err := t.open(ctx, plan{nodes: 1, timetable: size, refusals: []string{"not_on_sale", "not_found"}})
	if err != nil {
		return err
	}
	d := &dispatcher{site: s, random: t.random("changes"), runs: size.knownRuns(), made: map[string]int{}}
	s.startParties(ctx, d.runs)
	err = d.work(ctx, either(t, 6, 1))
	if s.crowd.leaving.Store(true); err != nil {
		s.crowd.buyers.Wait()
		return errors.Join(err, s.verdict())
	}
	var sum tally
	if err := errors.Join(s.settleAndCheck(ctx, &sum, d.checkOutcome, d.runs...), s.verdict()); err != nil {
		return err
	}
	return d.report(sum)
}

// work makes rounds of changes. Each ends by cancelling a run, with and without rebooking in turn.
func (d *dispatcher) work(ctx context.Context, rounds int) error {
	shuffled := func(kinds ...string) []string {
		d.random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		return kinds
	}
	for round := range rounds {
		kinds := slices.Concat(shuffled(swap, withdraw, closeCalls, retime, retime), shuffled(reinstate, restoreCalls, undo))
		kinds = append(kinds, []string{rebook, refundAll}[round%2])
		for i, kind := range kinds {
			c, possible := drawChange(kind, d.runs, d.random)
			if !possible {
				continue
			}
			kill := c.cancels() || either(d.trial, d.random.IntN(4) > 0, kind == swap)
			if err := d.apply(ctx, c, kill, round == rounds-1 && i == len(kinds)-1); err != nil {
				return fmt.Errorf("%s of %s: %w", kind, c.run.id(), err)
			}
			pause(ctx, either(d.trial, 3*rest, 0))
		}
	}
	return nil
}

// apply sees one change through, and checks its run. If a kill leaves orders to follow the last change, it leaves them too.
func (d *dispatcher) apply(ctx context.Context, c change, kill, last bool) error {
	d.sent++
	d.made[c.kind]++
	request := post(d.keys["operator"], c.run.path()+"/"+c.action, fmt.Sprint("change-", d.sent), c.body)
	// These are drawn in any case, so that the changes do not depend on how the kills fall.
	moment, patient := d.random.Float64(), d.random.IntN(3) == 0
	c.run.note(c)
	if kill {
		left, err := d.interrupt(ctx, c, request, moment)
		if err != nil || left && last {
			return err
		}
		if left && !d.trial.short && (patient || d.byOutbox == nil) {
			if err := d.awaitOutbox(ctx, c.run); err != nil {
				return err
			}
		}
	}
	if answer := d.insist(ctx, request); !answer.ok() {
		return fmt.Errorf("it was refused: %v", answer)
	}
	if d.trial.short && !kill {
		return nil
	}
	return d.checkRun(ctx, c.run)
}

// interrupt sends a change, kills the node and starts it again. It reports whether orders have then still to follow.
func (d *dispatcher) interrupt(ctx context.Context, c change, request rig.Request, moment float64) (left bool, _ error) {
	began := time.Now()
	if answer := d.insist(ctx, post(request.Token, request.Path+"?dry_run=true", "", request.Body)); !answer.ok() {
		return false, fmt.Errorf("its dry run was refused: %v", answer)
	}
	rehearsal, victim := time.Since(began), d.nodes[0]
	var lost error
	sending, ended := context.WithCancel(ctx)
	go func() {
		defer ended()
		_, lost = rig.Send(ctx, victim.Address, request)
	}()
	// Orders follow once the change is in the log. Any other moment is a part of the time that the dry run took.
	if c.followed() && (moment > 0.25 || d.trial.short) {
		for sending.Err() == nil && !d.logged(ctx, c.run) {
			pause(sending, time.Millisecond)
		}
		moment /= 4
	}
	pause(sending, time.Duration(1.5*moment*float64(rehearsal)))
	inTime := sending.Err() == nil
	victim.Kill()
	<-sending.Done()
	if err := errors.Join(ctx.Err(), victim.start()); err != nil {
		return false, err
	}
	if d.kills++; !inTime || lost == nil {
		return false, nil
	}
	if d.unanswered++; !d.logged(ctx, c.run) {
		return false, nil
	}
	d.committed++
	state, err := d.read(ctx, c.run)
	if left = err == nil && state.checkTickets() != nil; left {
		d.unfollowed++
	}
	return left, err
}

// logged reports whether a run's log has come to the latest change.
func (d *dispatcher) logged(ctx context.Context, run *knownRun) bool {
	return len(decode[shownRun](d.insist(ctx, get(d.keys["operator"], run.path()))).Actions) >= len(run.log)
}

// awaitOutbox waits for a run's orders to follow it with no further request.
func (d *dispatcher) awaitOutbox(ctx context.Context, run *knownRun) error {
	began := time.Now()
	err := eventually(ctx, settleLimit, func() error {
		pause(ctx, 4*rest)
		state, err := d.read(ctx, run)
		if err != nil {
			return err
		}
		return state.checkTickets()
	})
	d.byOutbox = append(d.byOutbox, time.Since(began))
	return err
}

func (d *dispatcher) report(sum tally) error {
	t, granted := d.trial, d.crowd.granted
	t.note("changes to runs, each in its log once", "%d, among %d orders and %d refunds", d.sent, granted["order"], granted["refund"])
	t.note("kills between a change's request and its answer", "%d of %d; %d after its commit", d.unanswered, d.kills, d.committed)
	t.note("kills that left orders still to follow", "%d", d.unfollowed)
	if d.byOutbox != nil {
		t.within("from the restart until the outbox has had them follow", d.byOutbox, 100, afterOutbox)
	}
	t.noteBooks(sum)
	if t.short {
		return nil
	}
	for _, kind := range []string{swap, withdraw, reinstate, closeCalls, restoreCalls, retime, undo, rebook, refundAll} {
		if d.made[kind] == 0 {
			return fmt.Errorf("the changes had no %s", kind)
		}
	}
	if d.unanswered == 0 || d.unfollowed == 0 || granted["refund"] == 0 {
		return fmt.Errorf("the row proves too little: %d kills met a change, %d left orders to follow, and buyers had %d refunds",
			d.unanswered, d.unfollowed, granted["refund"])
	}
	return nil
}
