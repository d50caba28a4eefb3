package commit

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Rehearse decides a job on a snapshot and throws its writes away, to show what the job would do. It takes no lane and no lock.
// The job must not count on reading back what it has written with Tx.Send.
func Rehearse[B, R any](ctx context.Context, p *Pipeline[B], decide func(B) (R, error)) (result R, err error) {
	session, err := p.client.StartSession(options.Session().SetSnapshot(true))
	if err != nil {
		return result, err
	}
	defer session.EndSession(ctx)
	defer catch(&err)
	return decide(p.begin(&Tx{ctx: mongo.NewSessionContext(ctx, session), client: p.client, rehearsal: true}))
}
