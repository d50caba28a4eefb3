package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/people/account"
)

func staffCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the staff", Args: cobra.NoArgs, RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) error {
		staff, err := s.Accounts.ListStaff(ctx)
		if err != nil {
			return err
		}
		return printTable("ID\tROLE\tSTATE\tTOTP\tNAME", staff, func(m account.Staff) []string {
			return []string{m.ID, string(m.Job), either(m.Suspended, "suspended", "active"), either(m.TOTP, "on", "off"), m.Name}
		})
	})}
	return group("staff", "Manage the people who sign in to the window, gate and operator pages", addStaffCommand(), list, setStaffCommand())
}

func addStaffCommand() *cobra.Command {
	var role string
	var piped bool
	cmd := &cobra.Command{Use: "add NAME --role ROLE", Short: "Add a member of staff, and print their first password", Args: cobra.ExactArgs(1)}
	cmd.RunE = withSystem(func(ctx context.Context, s *app.System, args []string) (err error) {
		made, given := account.NewPassword(), []byte(nil)
		if piped {
			made = ""
			if given, err = io.ReadAll(io.LimitReader(os.Stdin, 1024)); err != nil {
				return err
			}
		}
		_, err = s.Accounts.AddStaff(ctx, args[0], account.Role(role), made+strings.TrimRight(string(given), "\r\n"))
		return printSecret(made, err)
	})
	cmd.Flags().StringVar(&role, "role", "", fmt.Sprintf("one of %v", account.Jobs()))
	cmd.Flags().BoolVar(&piped, "password-stdin", false, "read the password from standard input, and make none")
	return requiring(cmd, "role")
}

func setStaffCommand() *cobra.Command {
	var change account.StaffChange
	var suspended, newPassword bool
	cmd := &cobra.Command{Use: "set NAME", Short: "Change a member of staff, and end their sessions", Args: cobra.ExactArgs(1)}
	cmd.RunE = withSystem(func(ctx context.Context, s *app.System, args []string) error {
		if cmd.Flags().Changed("suspended") {
			change.Suspended = &suspended
		}
		if newPassword {
			change.Password = account.NewPassword()
		}
		_, err := s.Accounts.ChangeStaff(ctx, args[0], change)
		return printSecret(change.Password, err)
	})
	cmd.Flags().StringVar((*string)(&change.Job), "role", "", fmt.Sprintf("one of %v", account.Jobs()))
	cmd.Flags().BoolVar(&suspended, "suspended", false, "stop them signing in; --suspended=false lets them again")
	cmd.Flags().BoolVar(&newPassword, "new-password", false, "make and print a new password")
	cmd.Flags().BoolVar(&change.RemoveTOTP, "remove-totp", false, "let them sign in without their authenticator")
	cmd.MarkFlagsOneRequired("role", "suspended", "new-password", "remove-totp")
	return cmd
}
