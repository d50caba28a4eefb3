package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"railpool/bench/rig"
	"railpool/dictionary"
)

// operator reads and changes the runs of one date, and the rules for prices.
type operator struct {
	address, key string
	date         dictionary.Date
}

// runState is what the loads need of a run, and of the effect of a change to it.
type runState struct {
	State                   string
	Places, Peak, Displaced int
	Load                    float64
	Effect                  struct {
		Tickets  int
		Outcomes map[string]int
	}
}

// newOperator is good until the node is restarted.
func (s *session) newOperator(ctx context.Context) (operator, error) {
	key, err := s.node.now().AddKey(ctx, "operator", "operator")
	return operator{s.target.Address, key, s.date}, err
}

func (o operator) look(ctx context.Context, t *dictionary.Train) (runState, error) {
	return o.send(ctx, t, rig.Request{Method: http.MethodGet})
}

// change sends a request, such as "cancel", once.
func (o operator) change(ctx context.Context, t *dictionary.Train, action string, body any) (runState, error) {
	return o.send(ctx, t, rig.Request{Method: http.MethodPost, Path: "/" + action, Key: rand.Text(), Body: body})
}

func (o operator) send(ctx context.Context, t *dictionary.Train, r rig.Request) (state runState, _ error) {
	r.Path = fmt.Sprintf("/v1/runs/%s/%s%s", o.date, url.PathEscape(t.Name), r.Path)
	body, err := o.ask(ctx, r)
	if err != nil {
		return state, err
	}
	return state, json.Unmarshal(body, &state)
}

func (o operator) setPrices(ctx context.Context, prices any) error {
	_, err := o.ask(ctx, rig.Request{Method: http.MethodPut, Path: "/v1/prices", Key: rand.Text(), Body: prices})
	return err
}

// ask sends a request that must succeed.
func (o operator) ask(ctx context.Context, r rig.Request) ([]byte, error) {
	r.Token = o.key
	reply, err := rig.Send(ctx, o.address, r)
	if err == nil && reply.Status != http.StatusOK {
		err = fmt.Errorf("%s answered %s", r.Path, reply)
	}
	return reply.Body, err
}

// checkFull fails unless every place of a run is taken on every leg.
func (o operator) checkFull(ctx context.Context, t *dictionary.Train) error {
	run, err := o.look(ctx, t)
	if err == nil && run.Load < 1 {
		err = fmt.Errorf("%s is only %.1f%% full", t.Name, 100*run.Load)
	}
	return err
}
