// Command hurried is `railpool serve` on a clock that runs fast, so that one
// process can live through many nights. The product has no setting for that.
// It takes railpool's settings, and HURRIED_SPEED.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/orderpool"
)

func main() {
	if err := serve(os.Getenv("HURRIED_SPEED")); err != nil {
		log.Fatal(err)
	}
}

func serve(speedText string) error {
	speed, speedErr := strconv.Atoi(speedText)
	c, err := config.Load("")
	if err = errors.Join(speedErr, err); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	began, today := time.Now(), c.Clock
	node, err := app.Start(ctx, c, app.Options{Clock: func() time.Time { return today.Add(time.Since(began) * time.Duration(speed)) }})
	if err != nil {
		return err
	}
	defer node.Close()
	// Receipts expire by MongoDB's own clock.
	expireAfter := func(life time.Duration) error {
		index := bson.M{"keyPattern": bson.M{"stored": 1}, "expireAfterSeconds": int(life.Seconds())}
		return node.Client.Database(c.Mongo.Prefix+"_orderpool").RunCommand(context.Background(), bson.D{{Key: "collMod", Value: "receipts"}, {Key: "index", Value: index}}).Err()
	}
	if err := expireAfter(orderpool.AnswerLife / time.Duration(speed)); err != nil {
		return err
	}
	<-ctx.Done()
	return expireAfter(orderpool.AnswerLife)
}
