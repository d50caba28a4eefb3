package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	v1 "railpool/api/v1"

	"github.com/spf13/cobra"

	"railpool/dictionary"
	"railpool/dictionary/feed"
	"railpool/dictionary/folder"
	"railpool/dictionary/sheet"
	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/ops/rollover"
)

func dictionaryCommand() *cobra.Command {
	return group("dictionary", "Check, import and export timetables", checkCommand(), importCommand(), exportCommand(), versionsCommand())
}

// reading is the flags of a command that reads a timetable.
type reading struct {
	rollover.Source
	json bool
}

// command returns a command that reads its argument and hands it to use.
func (r *reading) command(use, short string, then func(context.Context, config.Config, *dictionary.Dictionary, dictionary.Report) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		c, err := settings(cmd)
		if err != nil {
			return err
		}
		r.Path = args[0]
		d, report, err := r.Read(c.Zone.Location)
		if problems, ok := errors.AsType[*dictionary.Problems](err); ok {
			err = fmt.Errorf("%w%s", err, hintsFor(problems))
			if r.json {
				err = errors.Join(err, printJSON(problems))
			}
		}
		if err != nil {
			return err
		}
		report.Warning = d.Warning(dictionary.DateOf(cmp.Or(c.Clock, time.Now()).In(c.Zone.Location)), c.Rules.Sale.Days)
		return then(cmd.Context(), c, d, report)
	}}
	cmd.Flags().BoolVar(&r.json, "json", false, "print the result as JSON")
	cmd.Flags().StringVar(&r.Encoding, "encoding", "", "the text encoding, such as gbk (default UTF-8)")
	cmd.Flags().StringVar(&r.With, "with", "", "a `folder` with the consists, fares and other files that the timetable lacks")
	cmd.Flags().BoolVar(&r.Defaults, "defaults", false, "give trains that lack them a default consist and tariff")
	cmd.Flags().StringArrayVar(&r.Columns, "column", nil, "what a sheet's heading means, as `HEADING=COLUMN` or HEADING=ignore; may be repeated")
	cmd.Flags().StringSliceVar(&r.Modes, "modes", nil, "import only these `modes`, such as rail,tram (default all)")
	return cmd
}

// The readers' messages are shown on the upload page too, so the flags are named here.
const needsHint = "\nhint: --with FOLDER adds files to the timetable, and --defaults uses the built-in consist and tariff"

func hintsFor(problems *dictionary.Problems) (hints string) {
	for _, problem := range problems.List {
		hint := map[dictionary.Option]string{
			dictionary.EncodingOption: "\nhint: --encoding gbk names the encoding",
			dictionary.ColumnsOption: "\nhint: --column 'HEADING=COLUMN' maps a heading to ignore or to one of " +
				strings.Join(sheet.Columns(), ", "),
		}[problem.Option]
		if !strings.Contains(hints, hint) {
			hints += hint
		}
	}
	return hints
}

// describe writes a report with hints at the flags that bear on it.
func (r *reading) describe(report dictionary.Report) string {
	text := report.String()
	if len(report.Needs) > 0 {
		text += needsHint
	}
	if len(r.Modes) == 0 && len(report.Modes) > 1 {
		text += "\nhint: --modes imports only some modes, as in --modes rail"
	}
	return text
}

// warn comes last, where it is seen.
func (r *reading) warn(report dictionary.Report) {
	if report.Warning == "" {
		return
	}
	out := os.Stdout
	if r.json {
		out = os.Stderr
	}
	fmt.Fprintf(out, "WARNING: %s.\n", report.Explain())
}

func checkCommand() *cobra.Command {
	var r reading
	return r.command("check PATH", "Validate a dictionary folder, timetable sheet or GTFS feed, without a database",
		func(_ context.Context, _ config.Config, _ *dictionary.Dictionary, report dictionary.Report) error {
			defer r.warn(report)
			if r.json {
				return printJSON(report)
			}
			fmt.Println(r.describe(report))
			return nil
		})
}

func importCommand() *cobra.Command {
	var r reading
	var dryRun bool
	var e editing
	cmd := r.command("import PATH", "Validate a timetable and store it as a new version, which unsold runs follow at once",
		func(ctx context.Context, c config.Config, d *dictionary.Dictionary, report dictionary.Report) error {
			if err := d.Sellable(); err != nil {
				return fmt.Errorf("%w%s", err, needsHint)
			}
			return open(ctx, c, func(s *app.System) error {
				by := dictionary.Importer{By: operator(), Key: e.key, Previous: e.edit().Revision}
				result, err := s.Rollover.Import(ctx, d, report, by, dryRun)
				if err != nil {
					return err
				}
				defer r.warn(result.Report)
				if r.json {
					return printJSON(v1.ViewImport(result))
				}
				fmt.Printf("%s\n%s\n", r.describe(report), result.Difference)
				printChanges(result.Runs)
				switch {
				case dryRun:
					fmt.Printf("This was a dry run against version %d: nothing has changed.\n", result.Previous)
				case result.Version <= result.Previous:
					fmt.Printf("This is version %d, which is already stored.\n", result.Version)
				default:
					fmt.Printf("Stored as version %d.\n", result.Version)
				}
				if !dryRun && result.Previous == 0 && result.Warning == "" {
					fmt.Println("railpool serve or railpool rollover opens it for sale.")
				}
				return nil
			})
		})
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would change, and change nothing")
	return e.on(cmd, "version")
}

func exportCommand() *cobra.Command {
	var version int
	var format dictionary.Format
	cmd := &cobra.Command{
		Use: "export PATH", Short: "Write a stored dictionary as a folder that imports to the same, or as a GTFS feed", Args: cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if format != dictionary.Folder && format != dictionary.GTFS {
				return fmt.Errorf("--format %.40q is neither folder nor gtfs", format)
			}
			return nil
		},
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
			d, err := s.Rollover.Version(ctx, version)
			if err != nil {
				return err
			}
			if format == dictionary.GTFS {
				return exportFeed(s, d, args[0])
			}
			return folder.Export(d, args[0])
		}),
	}
	cmd.Flags().IntVar(&version, "version", 0, "the version to write (default the newest)")
	cmd.Flags().StringVar((*string)(&format), "format", string(dictionary.Folder), "folder, or gtfs for a zip")
	return cmd
}

// exportFeed writes the zip that a node serves, to a file that must be new.
func exportFeed(s *app.System, d *dictionary.Dictionary, path string) error {
	built, err := feed.Build(d, s.Publisher(), feed.HorizonAt(s.Clock()))
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(built.Zip)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	for _, note := range built.Notes {
		fmt.Println("note:", note)
	}
	return nil
}

func versionsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "versions", Short: "List the stored versions, newest first, and who imported each", Args: cobra.NoArgs,
		RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) error {
			versions, err := s.Rollover.Versions(ctx, 0, 0)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(versions)
			}
			w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(w, "VERSION\tIMPORTED\tTRAINS\tSTATIONS\tSTOPS\tBY")
			for _, v := range versions {
				fmt.Fprintf(w, "%d\t%s\t%d\t%d\t%d\t%s\n", v.Version, v.At.Format(time.RFC3339), v.Trains, v.Stations, v.Stops, v.By)
			}
			return w.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

func printJSON(v any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
