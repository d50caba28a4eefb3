// Command baseline is the yardstick for railpool's benchmarks: the same search and one-ticket
// order, over the same HTTP framework, on PostgreSQL. It sells one day, ignores the date, and
// does no authentication, pricing or seat choice, all of which favours it.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strconv"

	"github.com/gin-gonic/gin"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

//go:embed schema.sql
var schema string

// uncancelled spares the driver from watching each request's context.
var uncancelled = context.Background()

type server struct {
	db *pgxpool.Pool
	*timetable
}

func main() {
	folder := flag.String("dictionary", "", "dictionary folder")
	url := flag.String("postgres", "", "URL of a scratch database, whose tables are replaced; try several pool_max_conns")
	listen := flag.String("listen", "127.0.0.1:8081", "address to serve on")
	flag.Parse()
	if *folder == "" || *url == "" {
		log.Fatal("-dictionary and -postgres are required")
	}
	log.Fatal(serve(context.Background(), *folder, *url, *listen))
}

func serve(ctx context.Context, folder, url, listen string) error {
	t, err := readTimetable(folder)
	if err != nil {
		return err
	}
	db, err := pgxpool.New(ctx, url)
	if err != nil {
		return err
	}
	s := server{db, t}
	if err := s.createSeats(ctx); err != nil {
		return err
	}
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.GET("/readyz", func(c *gin.Context) { c.Status(http.StatusOK) })
	router.GET("/v1/availability", s.search)
	router.POST("/v1/orders", s.order)
	router.GET("/bytes/:count", fixedReply)
	return router.Run(listen)
}

func (s server) createSeats(ctx context.Context) error {
	if _, err := s.db.Exec(ctx, schema); err != nil {
		return err
	}
	var runs, places []int32
	var classes []string
	for _, r := range s.runs {
		for class, count := range r.places {
			runs, classes, places = append(runs, r.id), append(classes, class), append(places, int32(count))
		}
	}
	_, err := s.db.Exec(ctx, `
		INSERT INTO seat SELECT run, class, generate_series(1, places)
		FROM unnest($1::int[], $2::text[], $3::int[]) c(run, class, places)`, runs, classes, places)
	if err != nil {
		return err
	}
	// The checkpoint keeps the writing of these rows out of what is timed next.
	for _, statement := range []string{"CREATE INDEX ON seat (run, class)", "VACUUM ANALYZE seat", "CHECKPOINT"} {
		if _, err := s.db.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (s server) search(c *gin.Context) {
	rides := s.rides[[2]string{c.Query("from"), c.Query("to")}]
	var runs []int32
	var legs []int64
	for _, r := range rides {
		runs, legs = append(runs, r.id), append(legs, r.legs())
	}
	rows, _ := s.db.Query(uncancelled, `
		SELECT r.n, f.class, f.free FROM unnest($1::int[], $2::bigint[]) WITH ORDINALITY r(run, legs, n),
		LATERAL (SELECT class, count(*) FILTER (WHERE taken & r.legs = 0) free
		         FROM seat WHERE run = r.run GROUP BY class) f`, runs, legs)

	type class struct {
		Class     string `json:"class"`
		Remaining int    `json:"remaining"`
	}
	trains := make([]struct {
		Train   string  `json:"train"`
		Classes []class `json:"classes"`
	}, len(rides))
	var n int
	var free class
	_, err := pgx.ForEachRow(rows, []any{&n, &free.Class, &free.Remaining}, func() error {
		trains[n-1].Train = rides[n-1].train
		trains[n-1].Classes = append(trains[n-1].Classes, free)
		return nil
	})
	if err != nil {
		c.JSON(http.StatusInternalServerError, gin.H{"detail": err.Error()})
		return
	}
	c.JSON(http.StatusOK, gin.H{"trains": trains})
}

func (s server) order(c *gin.Context) {
	var request struct {
		Tickets []struct {
			Train, From, To, Class string
			Passenger              struct {
				Name     string
				IDNumber string `json:"id_number"`
			}
		} `binding:"len=1"`
	}
	if c.BindJSON(&request) != nil {
		return
	}
	t := request.Tickets[0]
	rides := s.rides[[2]string{t.From, t.To}]
	i := slices.IndexFunc(rides, func(r ride) bool { return r.train == t.Train })
	if i < 0 {
		c.JSON(http.StatusUnprocessableEntity, gin.H{"code": "no_such_ride"})
		return
	}
	r := rides[i]
	var outcome string
	var id, place *int64
	err := s.db.QueryRow(uncancelled, "SELECT * FROM book($1, $2, $3, $4, $5, $6, $7, $8)",
		c.GetHeader("Idempotency-Key"), r.id, t.Class, r.legs(), t.Passenger.Name, t.Passenger.IDNumber,
		r.calls[r.from].depart, r.calls[r.to].arrive).Scan(&outcome, &id, &place)
	switch {
	case err != nil:
		c.JSON(http.StatusInternalServerError, gin.H{"detail": err.Error()})
	case outcome != "ok":
		c.JSON(http.StatusConflict, gin.H{"code": outcome})
	default:
		c.Data(http.StatusCreated, "application/json",
			fmt.Appendf(nil, `{"id":"%d","status":"unpaid","tickets":[{"seat":"%d"}]}`, *id, *place))
	}
}

var zeros = make([]byte, 1<<20)

// fixedReply does no work at all, so it shows the HTTP ceiling for a reply of a given size.
func fixedReply(c *gin.Context) {
	count, _ := strconv.Atoi(c.Param("count"))
	c.Data(http.StatusOK, "application/json", zeros[:min(max(count, 0), len(zeros))])
}
