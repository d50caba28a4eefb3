package main

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"railpool/bench/rig"
)

const (
	flooders       = 200
	floodAccounts  = 8
	ordinaryBuyers = 8
	floodLasts     = 20 * time.Second
)

// flood has clients repeat requests with no pause, from the ordinary buyers' own address, against the default limits.
func flood(ctx context.Context, t *trial) error {
	s, err := t.open(ctx, plan{nodes: 1, settings: rig.Settings{"rate_limit.enabled": "true", "order.hold": "45m", "order.cancellations": "0"}})
	if err != nil {
		return err
	}
	tokens := make([]string, floodAccounts+ordinaryBuyers)
	for i := range tokens {
		credentials := object{"username": fmt.Sprint("buyer", i), "password": "a long enough password"}
		s.insist(ctx, post("", "/v1/accounts", "", credentials))
		tokens[i] = decode[struct{ Token string }](s.insist(ctx, post("", "/v1/sessions", "", credentials))).Token
	}
	flooding, stop := context.WithTimeout(ctx, either(t, floodLasts, floodLasts/5))
	defer stop()
	var everyone sync.WaitGroup
	var sent, throttled atomic.Int64
	for i := range flooders {
		everyone.Go(func() {
			for st := s.newStory(ctx, nil); flooding.Err() == nil; sent.Add(1) {
				if answer, _ := s.send(flooding, s.addresses[0], floodRequest(st, i, tokens[i/5%floodAccounts])); answer.Status == http.StatusTooManyRequests {
					throttled.Add(1)
				}
			}
		})
	}
	var mu sync.Mutex
	var took []time.Duration
	for i, token := range tokens[floodAccounts:] {
		everyone.Go(func() {
			timed := func(r rig.Request) reply {
				asked := time.Now()
				answer := s.insist(ctx, r)
				if !answer.ok() {
					s.complain("an ordinary buyer's %s: %v", r.Path, answer)
				}
				mu.Lock()
				defer mu.Unlock()
				took = append(took, time.Since(asked))
				return answer
			}
			for pause(flooding, 400*time.Millisecond) {
				st := s.newStory(ctx, nil)
				timed(search(token, 0))
				placed := decode[order](timed(post(token, "/v1/orders", st.name, st.ride(i%s.timetable.trains, 0, "A", "C"))))
				timed(post(token, "/v1/orders/"+placed.ID+"/cancel", "", nil))
			}
		})
	}
	everyone.Wait()
	t.note(fmt.Sprint(flooders, " flooding clients"), "%d requests, %d throttled", sent.Load(), throttled.Load())
	t.within("an ordinary buyer's search, order or cancel", took, 99, time.Second)
	if _, err := s.audit(ctx); err != nil {
		return err
	}
	return s.verdict()
}

// floodRequest returns what the nth flooding client sends, for the same trains as the buyers want.
func floodRequest(st *story, n int, account string) rig.Request {
	ride := st.ride(n%st.site.timetable.trains, 0, "A", "C")
	switch n % 5 {
	case 0:
		return search("", 0)
	case 1:
		return post(account, "/v1/orders", "", ride)
	case 2:
		return post(st.site.keys["agency"], "/v1/orders", "", ride)
	case 3:
		return post(st.site.keys["window"], "/v1/orders", st.name, ride) // one order, over and over
	}
	return post("", "/v1/sessions", "", object{"username": st.name, "password": "not the password"})
}
