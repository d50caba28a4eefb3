package main

import (
	"context"
	"fmt"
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
			return printSecret(s.Accounts.AddKey(ctx, account.Role(role), name))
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
	rotate := &cobra.Command{
		Use: "rotate ID_OR_NAME", Short: "Print a new key for the same holder, and end the old one", Args: cobra.ExactArgs(1),
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
			return printSecret(s.Accounts.RotateKey(ctx, args[0]))
		}),
	}
	return group("keys", "Manage the keys of windows, machines and agencies", add, list, rotate, revoke)
}

func listKeys(ctx context.Context, s *app.System, _ []string) error {
	keys, err := s.Accounts.ListKeys(ctx)
	if err != nil {
		return err
	}
	return printTable("ID\tROLE\tCREATED\tSTATE\tNAME", keys, func(key account.Key) []string {
		return []string{key.ID, string(key.Role), key.CreatedAt.Format(time.DateOnly), either(key.RevokedAt.IsZero(), "live", "revoked"), key.Name}
	})
}
