package reference

import (
	"ulpscope/internal/export"
	"ulpscope/internal/version"
)

type object = map[string]any

var text = object{"type": "string"}

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

func listOf(item object) object { return object{"type": "array", "items": item} }

func mapOf(value object) object { return object{"type": "object", "additionalProperties": value} }

func record(properties object) object { return object{"type": "object", "properties": properties} }

func jsonOf(schema object) object { return object{"application/json": object{"schema": schema}} }

func inQuery(name, description string, schema object) object {
	return object{"name": name, "in": "query", "description": description, "schema": schema}
}

func operation(id, summary string, parameters []object, content object) object {
	return object{"operationId": id, "summary": summary, "parameters": append([]object{}, parameters...), "responses": object{
		"200": object{"description": "The answer.", "content": content},
		"default": object{"content": jsonOf(ref("Refusal")),
			"description": "A refusal: 400 for bad input, 404 for an unknown tool or id, 413 when too large, 429 with Retry-After when busy."},
	}}
}

func withBody(op, content object) object {
	op["requestBody"] = object{"required": true, "content": content}
	return op
}

var (
	binary     = object{"type": "string", "format": "binary"}
	someObject = object{"type": "object"}
)

// OpenAPI describes the JSON door in OpenAPI 3.0.
func OpenAPI() map[string]any {
	output := inQuery("output", "The form of the answer.", object{"type": "string", "default": "json", "enum": export.Outputs()})
	as := inQuery("as", "With output=csv or svg, the one table or chart to write.", text)
	paths := sharedPaths(output, as)
	for _, t := range Tools() {
		parameters := parametersOf(t)
		paths["/api/v1/"+t.Name] = object{"get": operation(t.Name, t.Summary, append(parameters, output, as), jsonOf(ref("Result")))}
		if t.Downloads != nil {
			fileType := inQuery("as", "The type of file.", object{"type": "string", "default": t.Downloads[0], "enum": t.Downloads})
			file := object{"application/octet-stream": object{"schema": binary}}
			download := operation(t.Name+"Download", "The file that "+t.Name+" makes.", append(parameters, fileType), file)
			paths["/api/v1/"+t.Name+"/download"] = object{"get": download}
		}
	}
	const description = "Every parameter is text, read as people type it, and none is required."
	return object{
		"openapi":    "3.0.3",
		"info":       object{"title": "Ulpscope", "version": version.String(), "description": description},
		"paths":      paths,
		"components": object{"schemas": schemas()},
	}
}

func parametersOf(t Tool) []object {
	var parameters []object
	for _, p := range t.Params {
		schema := object{"type": "string"}
		if p.Default != "" {
			schema["default"] = p.Default
		}
		parameters = append(parameters, inQuery(p.Name, p.Description(), schema))
	}
	return parameters
}

// sharedPaths are the routes that belong to no tool.
func sharedPaths(output, as object) object {
	id := object{"name": "id", "in": "path", "required": true, "schema": text}
	name := inQuery("name", "The file's name.", text)
	files := object{
		"application/octet-stream": object{"schema": binary},
		"multipart/form-data":      object{"schema": record(object{"files": listOf(binary)})},
	}
	draft := record(object{"title": text, "notes": text, "links": listOf(text)})
	saved := record(object{
		"id": text, "link": text, "title": text, "notes": text, "links": listOf(text),
		"created": text, "version": text, "results": listOf(ref("Result")),
	})
	outcome := record(object{"version": text, "same": object{"type": "boolean"}, "differences": listOf(someObject)})

	health := operation("health", "Whether the server is up.", nil, jsonOf(record(object{"status": text})))
	list := operation("listTools", "Every tool and its parameters.", nil, jsonOf(record(object{"tools": listOf(someObject)})))
	upload := operation("upload", "Store a file, a zip, or several files as one.", []object{name}, jsonOf(record(object{"id": text})))
	save := operation("saveReport", "Compute links and save them as a report.", nil, jsonOf(record(object{"id": text, "link": text})))
	open := operation("getReport", "A saved report.", []object{id, output, as}, jsonOf(saved))
	recheck := operation("recheckReport", "Whether this version gives a report other values.", []object{id}, jsonOf(outcome))
	return object{
		"/healthz":                     object{"get": health},
		"/api/v1/tools":                object{"get": list},
		"/api/v1/files":                object{"post": withBody(upload, files)},
		"/api/v1/reports":              object{"post": withBody(save, jsonOf(draft))},
		"/api/v1/reports/{id}":         object{"get": open},
		"/api/v1/reports/{id}/recheck": object{"get": recheck},
	}
}

func schemas() object {
	anything := object{}
	table := record(object{"columns": listOf(record(object{"key": text, "unit": text})), "rows": listOf(listOf(anything)), "total": anything})
	return object{
		"Result": record(object{
			"tool": text, "params": mapOf(text), "link": text, "verdict": text, "detail": text, "values": mapOf(anything),
			"known":    mapOf(object{"type": "string", "enum": []string{"exact", "proved", "bounded", "found", "modelled"}}),
			"warnings": listOf(record(object{"code": text, "message": text, "fix": text})),
			"tables":   mapOf(table), "charts": mapOf(object{"type": "object"}),
		}),
		"Refusal": record(object{"error": record(object{"code": text, "param": text, "message": text, "pointer": text})}),
	}
}
