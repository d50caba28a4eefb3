package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/people/account"
)

func keysCommand() *cobra.Command {
	var role, name string
	add := &cobra.Command{
		Use: "add --role ROLE --name NAME", Short: "Make a key and print it; it cannot be shown again", Args: cobra.NoArgs,
		RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) error {
			key, err := s.Accounts.AddKey(ctx, account.Role(role), name)
			if err == nil {
				fmt.Println(key)
			}
			return err
		}),
	}
	add.Flags().StringVar(&role, "role", "", fmt.Sprintf("one of %v", account.KeyRoles()))
	add.Flags().StringVar(&name, "name", "", "whose key it is; a kiosk's or window's name is recorded as the place of collection")
	list := &cobra.Command{Use: "list", Short: "List the keys", Args: cobra.NoArgs, RunE: withSystem(listKeys)}
	revoke := &cobra.Command{
		Use: "revoke ID_OR_NAME", Short: "End a key, on every node within two seconds", Args: cobra.ExactArgs(1),
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
			return s.Accounts.RevokeKey(ctx, args[0])
		}),
	}
	return group("keys", "Manage the keys of staff and machines", add, list, revoke)
}

func listKeys(ctx context.Context, s *app.System, _ []string) error {
	keys, err := s.Accounts.ListKeys(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ID\tROLE\tCREATED\tSTATE\tNAME") // Flush reports any error
	for _, key := range keys {
		state := "live"
		if !key.RevokedAt.IsZero() {
			state = "revoked"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", key.ID, key.Role, key.CreatedAt.Format(time.DateOnly), state, key.Name)
	}
	return table.Flush()
}
