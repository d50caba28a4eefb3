package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"railpool/bench/load"
)

// The figures of the first table. All others go into the second.
const (
	rateFigure = "answers/s"
	p50Figure  = "p50 ms"
	p99Figure  = "p99 ms"
)

// A row is the figures of one load on one product, with a value from each run.
type row struct {
	load    workload
	product string
	runs    int
	names   []string // in the order of first mention
	values  map[string][]float64

	failed   bool
	bad      int // over all runs, as a median would hide them
	firstBad string
}

func (r *row) note(name string, value float64) {
	if r.values[name] == nil {
		r.names = append(r.names, name)
	}
	r.values[name] = append(r.values[name], value)
}

func (r *row) noteBad(result *load.Result) {
	if r.bad == 0 {
		r.firstBad = result.FirstBad
	}
	r.bad += result.Bad
}

func (r *row) median(name string) float64 { return median(r.values[name]) }

func median(values []float64) float64 {
	values = slices.Sorted(slices.Values(values))
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (r *row) hasRate() bool { return r.values[rateFigure] != nil }

// number writes a figure to three digits, or whole if it has more.
func number(value float64) string {
	if value >= 99.95 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func numbers(values []float64) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, number(value))
	}
	return strings.Join(texts, ", ")
}

type report struct{ rows []*row }

func (p *report) find(load, product string) *row {
	i := slices.IndexFunc(p.rows, func(r *row) bool { return r.load.name == load && r.product == product })
	if i < 0 {
		return nil
	}
	return p.rows[i]
}

func (p *report) row(w workload, product string) *row {
	r := p.find(w.name, product)
	if r == nil {
		r = &row{load: w, product: product, values: map[string][]float64{}}
		p.rows = append(p.rows, r)
	}
	return r
}

func (p *report) badAnswers() error {
	var err error
	for _, r := range p.rows {
		if r.bad > 0 {
			err = errors.Join(err, fmt.Errorf("%s on %s: %d bad answers, such as %s", r.load.name, r.product, r.bad, r.firstBad))
		}
	}
	return err
}

// table is a Markdown table that is being written.
type table struct{ io.Writer }

func newTable(w io.Writer, headings ...string) table {
	fmt.Fprintln(w)
	t := table{w}
	t.line(headings...)
	t.line(slices.Repeat([]string{"---"}, len(headings))...)
	return t
}

func (t table) line(cells ...string) { fmt.Fprintln(t, "|", strings.Join(cells, " | "), "|") }

// print writes two tables.
func (p *report) print(w io.Writer) {
	if len(p.rows) == 0 {
		return
	}
	t := newTable(w, "Load", "Product", "Good answers/s", "railpool ÷ this", p50Figure, p99Figure, "Bad answers", "Target")
	for _, r := range p.rows {
		switch {
		case r.failed:
			t.line(r.load.title, r.product, "failed", "", "", "", strconv.Itoa(r.bad), "")
		case r.hasRate():
			ratio, goal := p.against(r)
			t.line(r.load.title, r.product, number(r.median(rateFigure)), ratio,
				number(r.median(p50Figure)), number(r.median(p99Figure)), strconv.Itoa(r.bad), goal)
		}
	}
	t = newTable(w, "Load", "Product", "Figure", "Median", "Each run")
	for _, r := range p.rows {
		for _, name := range r.names {
			if name != p50Figure && name != p99Figure {
				t.line(r.load.name, r.product, name, number(r.median(name)), numbers(r.values[name]))
			}
		}
	}
}

// against returns what a row is to be compared with: railpool's lead over a rival, or railpool's goal.
func (p *report) against(r *row) (ratio, goal string) {
	ours := p.find(r.load.name, railpool)
	if ours == r {
		return "", r.load.goal
	}
	if ours == nil || ours.failed {
		return "", ""
	}
	return number(ours.median(rateFigure)/r.median(rateFigure)) + "×", ""
}
