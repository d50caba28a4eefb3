// Package fares tests what a railway sets for itself: prices, promotions, fare types, documents, groups, accessible places and its name.
package fares
