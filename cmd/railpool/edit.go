package main

import (
	"github.com/spf13/cobra"

	"railpool/internal/office"
	"railpool/internal/office/dispatch"
	"railpool/internal/people/account"
)

// editing is the flags of a command that changes something that colleagues also change.
type editing struct {
	key      string
	expected int
}

// on adds the flags to a command. number is what they count: a revision or a version.
func (e *editing) on(cmd *cobra.Command, number string) *cobra.Command {
	cmd.Flags().IntVar(&e.expected, "expected-"+number, -1, "refuse unless this is still the newest `"+number+"`; -1 for any")
	return e.keyed(cmd)
}

// keyed adds only the flag that makes a command safe to repeat.
func (e *editing) keyed(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&e.key, "idempotency-key", "", "any `text`; a repeat with the same one changes nothing")
	return cmd
}

func (e *editing) edit() dispatch.Edit {
	edit := dispatch.Edit{Request: office.Request{Caller: account.Caller{ID: operator()}, Key: e.key}, By: operator()}
	if e.expected >= 0 {
		edit.Revision = &e.expected
	}
	return edit
}
