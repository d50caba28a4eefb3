// Package boarding tests e-tickets, gates and conductors.
package boarding
