package export

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// SendResult computes a tool's result, and hands it to send in the form that the query asks for.
func SendResult(ctx context.Context, pool *job.Pool, toolName, query, base string, send func(tool.File) error) error {
	args, err := analysis.Parse(toolName, query)
	if err != nil {
		return err
	}
	request, err := RequestOf(query, base)
	if err != nil {
		return err
	}
	result, err := pool.Compute(ctx, args)
	if err != nil {
		return err
	}
	file, err := Result(result, args.Tool.Question, request)
	if err != nil {
		return err
	}
	return send(file)
}

// SendDownload makes one of a tool's own files, such as a mended level, and hands it to send.
func SendDownload(ctx context.Context, pool *job.Pool, toolName, query string, send func(tool.File) error) error {
	args, err := analysis.Parse(toolName, query)
	if err != nil {
		return err
	}
	types := args.Tool.Downloads
	if types == nil {
		const message = "%s makes no file of its own. Use output=html, csv or markdown on /api/v1/%[1]s."
		return tool.Errorf(tool.CodeNotFound, "tool", message, toolName)
	}
	as := strings.ToLower(cmp.Or(tool.ParseQuery(query).Get("as"), types[0]))
	if !slices.Contains(types, as) {
		return tool.Invalid("as", "%s is not a type that %s writes. Use %s.", number.Quote(as), toolName, show.List(types, "or"))
	}
	return pool.Download(ctx, args, as, send)
}
