package remainpool

import "railpool/internal/rail/inventory"

// Each yields every run in no given order, which saves the sorting that is most of the cost of All.
func (p *Pool) Each(yield func(*inventory.Run) bool) {
	for _, start := range p.starts() {
		for _, s := range p.cells(start) {
			if !yield(s.run.Load()) {
				return
			}
		}
	}
}
