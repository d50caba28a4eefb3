package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/ops/backup"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Copy all of the railway's data, as of one instant, to a new file", Args: cobra.ExactArgs(1),
		Long: "Copy all of the railway's data, as of one instant, to a new file. Sales go on meanwhile.\nThe file holds ID numbers and is not encrypted; only its owner can read it.",
		RunE: withDatabase(func(cmd *cobra.Command, db *app.Database, c *config.Config, path string) error {
			var summary backup.Summary
			err := writeNew(path, func(w io.Writer) (err error) {
				summary, err = backup.Write(cmd.Context(), db.Client, c.Mongo.Prefix, w)
				return err
			})
			if err == nil {
				fmt.Println("Saved", describeBackup(summary, c), "in", path)
			}
			return err
		}),
	}
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Fill an empty data_dir or mongo.prefix from a backup", Args: cobra.ExactArgs(1),
		RunE: withDatabase(func(cmd *cobra.Command, db *app.Database, c *config.Config, path string) error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			summary, err := backup.Restore(cmd.Context(), db.Client, c.Mongo.Prefix, file)
			if err == nil {
				fmt.Println("Restored", describeBackup(summary, c))
			}
			return err
		}),
	}
}

// withDatabase only connects. Opening the pools would create the databases that a restore needs to be absent.
func withDatabase(work func(cmd *cobra.Command, db *app.Database, c *config.Config, path string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := settings(cmd)
		if err != nil {
			return err
		}
		db, err := app.Connect(cmd.Context(), &c)
		if err != nil {
			return err
		}
		defer db.Close()
		return work(cmd, db, &c, args[0])
	}
}

func describeBackup(s backup.Summary, c *config.Config) string {
	return fmt.Sprintf("%d documents of %d collections, as of %s", s.Documents, s.Collections, s.TakenAt.In(c.Zone.Location).Format(time.RFC3339))
}

// writeNew makes a file that only its owner can read, and that gets its name only once it is whole and on disk.
func writeNew(path string, fill func(io.Writer) error) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(fmt.Errorf("%s: a backup needs a name that is not taken", path), err)
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	file, err := os.CreateTemp(dir.Name(), "."+filepath.Base(path)+".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return dir.Sync()
}
