package cli

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"ulpscope/internal/export"
	"ulpscope/internal/number"
	"ulpscope/internal/recheck"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

const reportsUsage = `Usage: ulpscope reports [ACTION] [flags]

  list                         List the saved reports, newest first. This is the default.
  show ID                      Print one, in the form that --output names.
  recheck ID                   Say whether this version gives other values; exit 1 if it does.
  delete ID…                   Delete reports, and the uploads that only they need.
  export [ID…] --out FILE.zip  Write reports, or all of them, with the files that they need.
  import FILE.zip              Add the reports of an export, under the same links.

An ID may be a report's link. A running server can share the folder.`

func reports(ctx context.Context, args []string, c console) error {
	f := newFlags("reports", reportsUsage)
	data := f.dataFlag()
	out := f.String("out", "", "The file that export or show writes, in place of standard output.")
	output := f.String("output", "text", "For show: text, json, csv, markdown or html.")
	links := f.addressFlags()
	plain, helped, err := f.parse(args, c)
	if helped || err != nil {
		return err
	}
	request, err := links.request()
	if err != nil {
		return err
	}
	request.Output = *output
	request.Piped = *out == ""
	s := store.New(*data)
	action, operands := "list", []string(nil)
	if len(plain) > 0 {
		action, operands = plain[0], plain[1:]
	}
	ids := make([]string, len(operands))
	for i, operand := range operands {
		ids[i], _ = tool.SplitLink(operand)
	}
	write := func(content func(io.Writer) error) error {
		if *out == "" {
			return content(c.out)
		}
		return writeFile(*out, content)
	}
	switch {
	case action == "list" && len(ids) == 0:
		return listReports(s, c)
	case action == "show" && len(ids) == 1:
		return showReport(s, ids[0], request, write)
	case action == "recheck" && len(ids) == 1:
		return recheckReport(ctx, s, ids[0], c)
	case action == "delete" && len(ids) > 0:
		return deleteReports(s, ids, c)
	case action == "export" && *out != "":
		if len(ids) == 0 {
			ids = s.ReportIDs()
		}
		return write(func(w io.Writer) error { return exportReports(s, w, ids, c) })
	case action == "import" && len(operands) == 1:
		return importReports(s, operands[0], c)
	}
	return fmt.Errorf("%s is not a whole action.\n\n%s", number.Quote(strings.Join(plain, " ")), reportsUsage)
}

func listReports(s *store.Store, c console) error {
	type line struct {
		created time.Time
		text    string
	}
	var lines []line
	for _, id := range s.ReportIDs() {
		saved, err := s.Report(id)
		if err != nil {
			lines = append(lines, line{text: fmt.Sprintf("%s\t\t\t(%s)", id, tool.AsError(err).Code)})
			continue
		}
		title := strings.Join(strings.Fields(report.Printable(export.TitleOr(saved.Title))), " ")
		cells := []string{id, saved.Created.Format("2006-01-02 15:04"), show.Plural(len(saved.Sections), "result"), title}
		lines = append(lines, line{saved.Created, strings.Join(cells, "\t")})
	}
	if lines == nil {
		fmt.Fprintf(c.err, "No reports are saved in %s.\n", s.Dir)
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(b.created.Compare(a.created), cmp.Compare(a.text, b.text)) })
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, l := range lines {
		fmt.Fprintln(w, l.text)
	}
	return w.Flush()
}

func showReport(s *store.Store, id string, request export.Request, write func(func(io.Writer) error) error) error {
	saved, err := s.Report(id)
	if err != nil {
		return unblamed(err)
	}
	file, err := export.Saved(saved, request)
	if err != nil {
		return err
	}
	return write(file.Write)
}

// unblamed drops an error's parameter, which here is no flag.
func unblamed(err error) error { return errors.New(err.Error()) }

func recheckReport(ctx context.Context, s *store.Store, id string, c console) error {
	saved, err := s.Report(id)
	if err != nil {
		return unblamed(err)
	}
	files := newInputs(s)
	defer files.close()
	outcome, err := recheck.Run(ctx, saved, func(ctx context.Context, args tool.Args) (*report.Report, error) {
		return args.Tool.Compute(ctx, args.Query().String(), tool.Env{Open: files.open})
	})
	if err != nil {
		return err
	}
	if outcome.Same {
		fmt.Fprintf(c.out, "Ulpscope %s gives every value in this report again.\n", outcome.Version)
		return nil
	}
	for _, d := range outcome.Differences {
		change := fmt.Sprintf("%s was %s, and is now %s.", d.Key, d.SavedText(), d.NowText())
		fmt.Fprintf(c.out, "Result %d: %s\n", d.Section+1, report.Printable(cmp.Or(d.Error, change)))
	}
	return errMissed
}

func deleteReports(s *store.Store, ids []string, c console) error {
	for _, id := range ids {
		if err := s.Delete(id); err != nil {
			return unblamed(err)
		}
		fmt.Fprintln(c.out, "Deleted", id)
	}
	return nil
}

func exportReports(s *store.Store, w io.Writer, ids []string, c console) error {
	skipped, err := s.Export(w, ids)
	for _, reason := range skipped {
		fmt.Fprintln(c.err, "Warning: a report was left out.", reason)
	}
	return err
}

func importReports(s *store.Store, path string, c console) error {
	bundle, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("%q cannot be read as an export (%w). Give a file that `ulpscope reports export` wrote.", path, err)
	}
	defer bundle.Close()
	imported, err := s.Import(bundle)
	for _, saved := range imported {
		fmt.Fprintln(c.out, "Imported /r/"+saved.ID)
	}
	return err
}
