package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/anishathalye/porcupine"

	"railpool/bench/rig"
)

var scarceSeats = [...]string{"02-01A", "02-01B", "02-01C"}

// taken is the model's state: for each seat, a bit for each occupied leg.
type taken [len(scarceSeats)]uint8

// step is an order or a release, with what came of it.
type step struct {
	release bool
	legs    uint8
	seat    int // -1 for sold out
}

// oneOffice is a booking office with a single clerk.
var oneOffice = porcupine.Model{
	Init: func() any { return taken{} },
	Step: func(state, input, _ any) (bool, any) {
		seats, st := state.(taken), input.(step)
		if st.seat < 0 {
			return !slices.ContainsFunc(seats[:], func(legs uint8) bool { return legs&st.legs == 0 }), seats
		}
		before := seats[st.seat] & st.legs
		seats[st.seat] ^= st.legs
		return st.release && before == st.legs || !st.release && before == 0, seats
	},
}

// checkLinearizable has two nodes that are not peers fight over three seats, and then two without their guard.
func checkLinearizable(ctx context.Context, t *trial) error {
	s, err := t.prepare(ctx, plan{timetable: timetable{trains: 1, days: 1, seats: len(scarceSeats)}, settings: rig.Settings{"order.hold": "45m"}})
	if err != nil {
		return err
	}
	history, err := s.contend(ctx, either(t, 5000, 400))
	if err != nil {
		return err
	}
	if result := porcupine.CheckOperationsTimeout(oneOffice, history, time.Minute); result != porcupine.Ok {
		return fmt.Errorf("the history of %d operations is %s", len(history), result)
	}
	if _, err := s.audit(ctx); err != nil {
		return err
	}
	t.note("orders and releases on two nodes", "%d, linearizable", len(history))

	if s.program.Binary, err = buildControl(ctx, s.program.Dir); err != nil {
		return err
	}
	for round := 1; round <= 10; round++ {
		if history, err = s.contend(ctx, 400); err != nil {
			return fmt.Errorf("the control: %w", err)
		}
		if porcupine.CheckOperationsTimeout(oneOffice, history, time.Minute) == porcupine.Illegal {
			t.note("the control, with no transaction", "caught within %d operations", round*400)
			return nil
		}
	}
	return errors.New("the control was not caught")
}

// contend returns a history that starts and ends with every seat free.
func (s *site) contend(ctx context.Context, operations int) (history []porcupine.Operation, err error) {
	if err := s.startNodes(ctx, 2, false); err != nil {
		return nil, err
	}
	defer s.stopNodes()
	const clients = 8
	var everyone sync.WaitGroup
	histories := make([][]porcupine.Operation, clients)
	for i := range histories {
		everyone.Go(func() {
			random := s.trial.random(fmt.Sprint("client", i))
			now := func() int64 { return int64(time.Since(s.began)) }
			record := func(called int64, st step) {
				histories[i] = append(histories[i], porcupine.Operation{ClientId: i, Input: st, Call: called, Return: now()})
			}
			for len(histories[i]) < operations/clients && ctx.Err() == nil {
				from := random.IntN(len(stations) - 1)
				to := from + 1 + random.IntN(len(stations)-1-from)
				st, legs, called := s.newStory(ctx, random), uint8(1<<to-1<<from), now()
				st.through = s.addresses[i%2:][:1]
				r := st.place("order", "/v1/orders", st.ride(0, 0, stations[from], stations[to]))
				if r == nil {
					record(called, step{legs: legs, seat: -1})
					continue
				}
				seat := slices.Index(scarceSeats[:], r.placed.Tickets[0].Seat)
				record(called, step{legs: legs, seat: seat})
				pause(ctx, time.Duration(random.IntN(10))*time.Millisecond)
				st.through, called = s.addresses[random.IntN(2):][:1], now()
				st.cancel(r)
				record(called, step{true, legs, seat})
			}
		})
	}
	everyone.Wait()
	return slices.Concat(histories...), s.verdict()
}

// buildControl builds a railpool whose batches read and write outside their transaction. The product has no switch for that.
func buildControl(ctx context.Context, dir string) (string, error) {
	const guard = "mongo.NewSessionContext(attempting, l.session)"
	folder, err := rig.Output(exec.CommandContext(ctx, "go", "list", "-f", "{{.Dir}}", "railpool/internal/store/commit"))
	if err != nil {
		return "", err
	}
	original, altered := filepath.Join(folder, "attempt.go"), filepath.Join(dir, "attempt.go")
	text, err := os.ReadFile(original)
	if err != nil || strings.Count(string(text), guard) != 1 {
		return "", errors.Join(fmt.Errorf("%s should hold %s once", original, guard), err)
	}
	overlay, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "control")
	replacements, err := json.Marshal(object{"Replace": object{original: altered}})
	if err := errors.Join(err, os.WriteFile(overlay, replacements, 0o600), os.WriteFile(altered, []byte(strings.Replace(string(text), guard, "attempting", 1)), 0o600)); err != nil {
		return "", err
	}
	_, err = rig.Output(exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", binary, "railpool/cmd/railpool"))
	return binary, err
}
