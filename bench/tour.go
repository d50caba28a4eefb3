package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/bench/tour"
)

// growth is how many times more orders the second tour meets.
const growth = 10

// tour times every endpoint and command with some paid orders stored, and again with many more.
func (c *country) tour(ctx context.Context) error {
	if len(c.stage.trains) < 3*tour.Trains {
		return fmt.Errorf("a tour needs %d trains", 3*tour.Trains)
	}
	logo := filepath.Join(c.work, "logo.svg")
	if err := os.WriteFile(logo, []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), 0o600); err != nil {
		return err
	}
	c.node.set("railway.logo", logo)
	c.node.set("payment.sandbox.enabled", true)
	c.node.set("group.names", "1h") // the tour's date may be tomorrow
	c.node.boardEarly(c.window.Days)
	if err := c.restart(ctx); err != nil {
		return err
	}
	var tours [2][]tour.Stop
	err := c.node.withMongo(ctx, func(client *mongo.Client) (err error) {
		for i, orders := range []int{c.stored, (growth - 1) * c.stored} {
			c.shuffle(i * tour.Trains)
			if err := c.sell(ctx, c.deck, orders); err != nil {
				return err
			}
			tours[i], err = tour.Take(ctx, tour.Site{
				Address: c.target.Address, Program: c.node.now, Mongo: client, Timetable: c.dictionary, Window: c.target.Key,
				Today: c.window.Today, Date: c.stage.dates[len(c.stage.dates)-1], Trains: c.stage.trains[i*tour.Trains:], Long: c.audit,
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	c.shuffle(2 * tour.Trains)
	few, many := fmt.Sprint(" at ", c.stored), fmt.Sprint(" at ", growth*c.stored)
	t := newTable(os.Stdout, "Endpoint or command", "ms"+few, "ms"+many, "Reads"+few, "Reads"+many, "Bytes"+few, "Bytes"+many)
	for i, a := range tours[0] {
		b := tours[1][i]
		t.line(a.Name, number(1000*a.Time.Seconds()), number(1000*b.Time.Seconds()), fmt.Sprint(a.Reads), fmt.Sprint(b.Reads), strconv.Itoa(a.Bytes), strconv.Itoa(b.Bytes))
	}
	return nil
}
