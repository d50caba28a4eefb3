package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
)

// printSecret prints what cannot be shown again, alone on its line.
func printSecret(secret string, err error) error {
	if err == nil && secret != "" {
		fmt.Println(secret)
	}
	return err
}

func printTable[T any](headings string, rows []T, cells func(T) []string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, headings) // Flush reports any error
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(cells(row), "\t"))
	}
	return table.Flush()
}

func either(first bool, yes, no string) string {
	if first {
		return yes
	}
	return no
}
