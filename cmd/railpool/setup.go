package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod"
)

func setupCommand() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use: "setup", Short: "Install or update the built-in MongoDB in the user's cache", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			install := mongod.Install
			if update {
				install = mongod.Update
			}
			before, _, _ := installed() // there may be none yet
			if _, err := install(cmd.Context(), os.Stderr); err != nil {
				return err
			}
			version, path, err := installed()
			if err != nil {
				return err
			}
			fmt.Printf("MongoDB %s is at %s\n", version, path)
			if update && version == before {
				fmt.Println("There is no newer patch.")
			} else if update && before != "" {
				fmt.Printf("It replaces %s. Restart railpool to use it.\n", before)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "install the newest patch, if it is newer than the one installed")
	return cmd
}

func installed() (version, path string, err error) {
	if path, err = mongod.Find(); err == nil {
		version, err = mongod.Version(path)
	}
	return version, path, err
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the versions of railpool and of its MongoDB", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Println("railpool", app.Version())
			var inUse string
			c, err := settings(cmd)
			if err == nil {
				inUse, err = mongoInUse(cmd.Context(), &c)
			}
			if err != nil {
				inUse = fmt.Sprintf("unknown (%v)", err)
			}
			fmt.Println("MongoDB", inUse)
		},
	}
}

// mongoInUse describes the MongoDB that the settings choose, without starting it.
func mongoInUse(ctx context.Context, c *config.Config) (string, error) {
	if c.Mongo.URI != "" {
		db, err := app.Connect(ctx, c)
		if err != nil {
			return "", err
		}
		defer db.Close()
		version, err := database.ServerVersion(ctx, db.Client)
		return version + " (at mongo.uri)", err
	}
	version, path, err := installed()
	if running := mongod.RunningVersion(ctx, c.DataDir); running != "" && running != version && err == nil {
		return fmt.Sprintf("%s (built in; a restart will use %s)", running, version), nil
	}
	return fmt.Sprintf("%s (built in, at %s)", version, path), err
}
