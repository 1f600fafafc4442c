openapi: 3.1.0
info:
  title: Caraway
  version: 0.1.0
  summary: Runs CUDA and PTX kernels on OpenCL devices.
  description: |
    Upload CUDA C++ or PTX as a **module**, then send **jobs**: buffers, steps to run on them, and
    the buffers to return. Only device code runs; a job's steps stand in for the host code.
    A **session** keeps buffers on a device between jobs.

    Errors are RFC 9457 problems with a stable `code`. Every reply has an `X-Request-Id`, which is
    the request's own if it sent one of up to 64 letters, digits and `_.:-`. Requests may hold no
    unknown fields; replies may gain fields.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - url: /
security:
  - apiKey: []
  - {}
tags:
  - {name: Modules, description: Compiled uploads}
  - {name: Jobs, description: Steps to run on buffers}
  - {name: Sessions, description: Memory that stays on one device}
  - {name: Operator, description: 'Every tenant''s work, for an operator''s key'}
  - {name: Status, description: 'Devices, health and metrics'}

paths:
  /v1/modules:
    post:
      tags: [Modules]
      operationId: uploadModule
      summary: Upload CUDA, PTX or a fatbin
      description: |
        The same files, names and options always give the same id. A repeat compiles nothing, unless
        the stored module is damaged or outdated. CUDA sources are stored too, and are compiled again
        at the module's first use after the server's front end has changed.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              additionalProperties: false
              properties:
                file:
                  description: The source, and then its headers and any other .cu files to link with it. A file name may be a relative path.
                  type: array
                  minItems: 1
                  items: {type: string, format: binary}
                options: {$ref: '#/components/schemas/ModuleOptions'}
            encoding:
              options: {contentType: application/json}
      responses:
        '201':
          description: The module is stored.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Module'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '507': {$ref: '#/components/responses/StorageFull'}
    get:
      tags: [Modules]
      operationId: listModules
      summary: List your modules
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page, in the order of the ids.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModulePage'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/modules/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      tags: [Modules]
      operationId: getModule
      summary: Describe a module
      parameters:
        - name: kernel
          in: query
          description: List only the kernel that a launch would find by this name. None or several is an `invalid_launch`.
          schema: {type: string}
      responses:
        '200':
          description: What its upload would answer now.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Module'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
    delete:
      tags: [Modules]
      operationId: deleteModule
      summary: Remove a module
      description: Jobs that have been admitted still run, even after a restart. Its storage is freed when they have ended.
      responses:
        '204': {description: Removed.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '507': {$ref: '#/components/responses/StorageFull'}

  /v1/modules/{id}/opencl:
    get:
      tags: [Modules]
      operationId: getOpenCl
      summary: Read the generated OpenCL C
      parameters:
        - $ref: '#/components/parameters/Id'
        - {name: kernel, in: query, description: By default all that can be translated., schema: {type: string}}
        - {name: device, in: query, description: By default the preferred one., schema: {type: string}}
      responses:
        '200':
          description: The source that the driver is given.
          content:
            text/plain:
              schema: {type: string}
              example: '__kernel void saxpy(...) {...}'
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}

  /v1/modules/{id}/ptx:
    get:
      tags: [Modules]
      operationId: getPtx
      summary: Read a module's PTX
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '200':
          description: As uploaded, or as clang compiled it.
          content:
            text/plain:
              schema: {type: string}
              example: ".version 7.8\n.target sm_80\n..."
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/jobs:
    post:
      tags: [Jobs]
      operationId: runJob
      summary: Run a job in fresh memory
      parameters:
        - $ref: '#/components/parameters/Prefer'
        - $ref: '#/components/parameters/IdempotencyKey'
      requestBody: {$ref: '#/components/requestBodies/Job'}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '202': {$ref: '#/components/responses/Accepted'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Cancelled'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
        '503': {$ref: '#/components/responses/NoDevice'}
        '507': {$ref: '#/components/responses/StorageFull'}
    get:
      tags: [Jobs]
      operationId: listJobs
      summary: List your recent jobs
      description: Every stored job until it expires, and the latest synchronous ones.
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page, newest first, without outputs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JobPage'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/jobs/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      tags: [Jobs]
      operationId: getJob
      summary: Read a job's state, and its result or error
      description: A job that failed is read with status 200 too, and has an `error`.
      parameters:
        - name: waitMillis
          in: query
          description: Wait this long for the job's end, but five minutes at most.
          schema: {type: integer, minimum: 0, default: 0}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}
    delete:
      tags: [Jobs]
      operationId: cancelJob
      summary: Cancel a job
      description: |
        Waits up to ten seconds for the job to stop. One that has ended stays as it is. Stopping a
        kernel that runs costs its session. A synchronous job can be cancelled only on the server that
        runs it.
      parameters:
        - name: forget
          in: query
          description: Also remove the job, its result and its idempotency key.
          schema: {type: boolean, default: false}
      responses:
        '200':
          description: The job as it now stands, without outputs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JobStatus'}
              example: {id: 1a2f0c9d4e1000b83d07c5e9, state: cancelled, createdAt: '2026-01-12T09:30:00.120Z'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}
        '507': {$ref: '#/components/responses/StorageFull'}

  /v1/stream:
    get:
      tags: [Sessions]
      operationId: openStream
      summary: Open a session, and turn the connection into its command stream
      description: |
        The stream is binary, and `docs/stream.md` specifies it. The session ends with the connection.
        The request also needs `Connection: Upgrade`.
      parameters:
        - {name: Upgrade, in: header, schema: {type: string, enum: [caraway-stream/1]}}
        - {name: device, in: query, schema: {type: string}, description: The one device that will do.}
        - {name: kind, in: query, schema: {type: string, enum: [gpu, cpu, accelerator]}}
        - {name: memoryBytes, in: query, schema: {type: integer, minimum: 0}, description: The least memory that the device has in all.}
        - {name: heapBytes, in: query, schema: {type: integer, minimum: 0}, description: The heap behind device `malloc`. The default is 8 MiB.}
        - name: addressBits
          in: query
          description: The width of the client's own addresses. Those that the session picks lie past them.
          schema: {type: integer, minimum: 32, maximum: 52, default: 47}
        - name: skipAllocations
          in: query
          description: How many allocation numbers the session leaves out, so that its addresses differ from another's.
          schema: {type: integer, minimum: 0, maximum: 1048576, default: 0}
        - name: maxAllocations
          in: query
          description: How many allocations and variables the session may hold.
          schema: {type: integer, minimum: 1, maximum: 262144, default: 262144}
        - name: share
          in: query
          description: 1 asks the server to offer shared memory before the first frame.
          schema: {type: integer, minimum: 0, maximum: 1, default: 0}
      responses:
        '101':
          description: The session is open, and frames follow.
          headers:
            Caraway-Session: {schema: {type: string}}
            Caraway-Device: {schema: {type: string}}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '426':
          description: The request does not ask for this server's version of the stream, which `Upgrade` names.
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request:
                  value:
                    title: Upgrade Required
                    status: 426
                    code: invalid_request
                    detail: "This server's command stream needs 'Upgrade: caraway-stream/1'. Use a client of the server's release."
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
        '503': {$ref: '#/components/responses/NoDevice'}

  /v1/sessions:
    post:
      tags: [Sessions]
      operationId: openSession
      summary: Open a session
      description: A session is not durable. It ends when it is deleted or idle, and with its worker.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SessionOptions'}
      responses:
        '201':
          description: The session is open.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Session'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
        '503': {$ref: '#/components/responses/NoDevice'}
    get:
      tags: [Sessions]
      operationId: listSessions
      summary: List your sessions
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [sessions]
                properties:
                  sessions: {type: array, items: {$ref: '#/components/schemas/Session'}}
              example: {sessions: [{id: 5d41402abc4b2a76, device: cpu-3fa1c2d97b, state: open}]}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/sessions/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      tags: [Sessions]
      operationId: getSession
      summary: Describe a session and its buffers
      responses:
        '200':
          description: The buffers are as the last finished job or transfer left them.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Session'}
              example: {id: 5d41402abc4b2a76, device: cpu-3fa1c2d97b, state: open, buffers: [{name: x, type: f32, bytes: 4096}]}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/SessionLost'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
    delete:
      tags: [Sessions]
      operationId: closeSession
      summary: End a session, with whatever it runs or has queued
      responses:
        '204': {description: Ended.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/sessions/{id}/jobs:
    post:
      tags: [Sessions]
      operationId: runSessionJob
      summary: Run a job in a session
      description: |
        The job sees the session's buffers and module variables, and leaves its own buffers there
        unless they are `temporary`. A session's jobs run one at a time, in the order received.
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/Prefer'
        - $ref: '#/components/parameters/IdempotencyKey'
      requestBody: {$ref: '#/components/requestBodies/Job'}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '202': {$ref: '#/components/responses/Accepted'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Cancelled'}
        '410': {$ref: '#/components/responses/SessionLost'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
        '503': {$ref: '#/components/responses/NoDevice'}
        '507': {$ref: '#/components/responses/StorageFull'}

  /v1/sessions/{id}/buffers/{name}:
    parameters:
      - $ref: '#/components/parameters/Id'
      - name: name
        in: path
        required: true
        schema: {type: string, pattern: '^[A-Za-z_][A-Za-z0-9_.-]*$', maxLength: 128}
    put:
      tags: [Sessions]
      operationId: putBuffer
      summary: Create, replace or partly write a buffer
      description: |
        A buffer keeps its address until it is deleted or resized. With a `Content-Length` the
        bytes go straight to the device; without one they are collected on the server first.
        A request that breaks off changes nothing.
      parameters:
        - name: type
          in: query
          description: By default `u8`. A partial write keeps the buffer's type.
          schema: {$ref: '#/components/schemas/ElementType'}
        - name: offset
          in: query
          description: Write at this byte of a buffer that exists.
          schema: {type: integer, minimum: 0}
      requestBody:
        content:
          application/octet-stream:
            schema: {type: string, format: binary, description: Little-endian elements.}
      responses:
        '200':
          description: The bytes are on the device.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SessionBuffer'}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Cancelled'}
        '410': {$ref: '#/components/responses/SessionLost'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
        '507': {$ref: '#/components/responses/StorageFull'}
    get:
      tags: [Sessions]
      operationId: getBuffer
      summary: Read a buffer, or a range of it
      parameters:
        - name: Range
          in: header
          description: One range of bytes. Several are answered with the whole buffer.
          schema: {type: string}
          example: bytes=0-1023
        - name: If-Range
          in: header
          description: A buffer has no validator, so with this header the answer is the whole buffer.
          schema: {type: string}
      responses:
        '200':
          description: The whole buffer.
          headers:
            Caraway-Type: {$ref: '#/components/headers/Type'}
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        '206':
          description: The range.
          headers:
            Caraway-Type: {$ref: '#/components/headers/Type'}
            Content-Range: {required: true, schema: {type: string}, example: bytes 0-1023/4096}
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Cancelled'}
        '410': {$ref: '#/components/responses/SessionLost'}
        '416': {$ref: '#/components/responses/BadRange'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}
    delete:
      tags: [Sessions]
      operationId: deleteBuffer
      summary: Free a buffer
      responses:
        '204': {description: Freed.}
        '400': {$ref: '#/components/responses/InvalidRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Cancelled'}
        '410': {$ref: '#/components/responses/SessionLost'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '502': {$ref: '#/components/responses/DeviceFailure'}

  /v1/operator/tenants:
    get:
      tags: [Operator]
      operationId: listTenants
      summary: List what each tenant holds
      responses:
        '200':
          description: The tenants that hold anything, by name.
          content:
            application/json:
              schema:
                type: object
                required: [tenants]
                properties:
                  tenants: {type: array, items: {$ref: '#/components/schemas/TenantUsage'}}
              example: {tenants: [{name: vision, jobs: 2, sessions: 1, memoryBytes: 8192, storageBytes: 1460}]}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}

  /v1/operator/jobs:
    get:
      tags: [Operator]
      operationId: listAllJobs
      summary: List every tenant's unfinished jobs
      responses:
        '200':
          description: All of them, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [jobs]
                properties:
                  jobs: {type: array, items: {$ref: '#/components/schemas/TenantJob'}}
              example:
                jobs:
                  - {id: 1a2f0c9d4e1000b83d07c5e9, state: running, phase: building, createdAt: '2026-01-12T09:30:00.120Z', tenant: vision, ageMillis: 4200}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}

  /v1/operator/jobs/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    delete:
      tags: [Operator]
      operationId: cancelAnyJob
      summary: Cancel any tenant's unfinished job
      responses:
        '200':
          description: The job as it now stands.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TenantJob'}
              example: {id: 1a2f0c9d4e1000b83d07c5e9, state: cancelled, createdAt: '2026-01-12T09:30:00.120Z', tenant: vision, ageMillis: 4200}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
        '503': {$ref: '#/components/responses/NoDevice'}
        '507': {$ref: '#/components/responses/StorageFull'}

  /v1/operator/sessions:
    get:
      tags: [Operator]
      operationId: listAllSessions
      summary: List every tenant's sessions
      responses:
        '200':
          description: All of them, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [sessions]
                properties:
                  sessions: {type: array, items: {$ref: '#/components/schemas/TenantSession'}}
              example: {sessions: [{id: 5d41402abc4b2a76, device: cpu-3fa1c2d97b, state: open, tenant: vision, ageMillis: 61000, memoryBytes: 8192}]}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/operator/sessions/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    delete:
      tags: [Operator]
      operationId: closeAnySession
      summary: End any tenant's session, with whatever it runs or has queued
      responses:
        '204': {description: Ended.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/operator/devices/{id}/drain:
    parameters:
      - $ref: '#/components/parameters/Id'
    put:
      tags: [Operator]
      operationId: drainDevice
      summary: Give a device no new work
      description: Its running jobs and its sessions go on. The mark lasts until the server or agent that has the device restarts.
      responses:
        '204': {description: The device is draining.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}
    delete:
      tags: [Operator]
      operationId: resumeDevice
      summary: Give a drained device work again
      responses:
        '204': {description: It takes work.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/devices:
    get:
      tags: [Status]
      operationId: listDevices
      summary: List the pool's devices
      responses:
        '200':
          description: The devices, and what kept drivers from being used.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeviceList'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /v1/stats:
    get:
      tags: [Status]
      operationId: getStats
      summary: Count launches by where their built kernel came from
      responses:
        '200':
          description: Totals for the whole server since its start.
          content:
            application/json:
              schema:
                type: object
                required: [cache]
                properties:
                  cache:
                    type: object
                    required: [miss, disk, memory]
                    properties:
                      miss: {type: integer}
                      disk: {type: integer}
                      memory: {type: integer}
              example: {cache: {miss: 2, disk: 1, memory: 4210}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /health:
    get:
      tags: [Status]
      operationId: getHealth
      summary: Check that requests are served
      security: []
      responses:
        '200':
          description: They are.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
              example: {status: ok}
        '403': {$ref: '#/components/responses/Forbidden'}

  /ready:
    get:
      tags: [Status]
      operationId: getReadiness
      summary: Check that a device is usable and that the server is not stopping
      security: []
      responses:
        '200':
          description: Jobs are taken.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
              example: {status: ready}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/NoDevice'}

  /metrics:
    get:
      tags: [Status]
      operationId: getMetrics
      summary: Read the metrics
      responses:
        '200':
          description: Prometheus text.
          content:
            text/plain:
              schema: {type: string}
              example: "# TYPE caraway_sessions gauge\ncaraway_sessions 2.0\n"
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/Busy'}
        '500': {$ref: '#/components/responses/InternalError'}

  /openapi.yaml:
    get:
      tags: [Status]
      operationId: getOpenApi
      summary: Read this description
      security: []
      responses:
        '200':
          description: OpenAPI 3.1. It can be browsed at `/docs`.
          content:
            application/yaml:
              schema: {type: string}
              example: "openapi: 3.1.0\n..."
        '403': {$ref: '#/components/responses/Forbidden'}

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed where the server was started with `--keys-file`.

  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 500, default: 50}
    Cursor:
      name: cursor
      in: query
      description: The previous page's `next`.
      schema: {type: string}
    Prefer:
      name: Prefer
      in: header
      description: With `respond-async` the job is stored and queued, and the answer is 202.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: |
        A repeat is answered with the first request's job. A request whose JSON or parts differ is
        refused with `key_reused`; white space, boundaries and the order of fields and parts do not
        count. Each session has keys of its own. An asynchronous job's key lasts as long as the job.
        A synchronous job's key and result last 5 minutes after its end, and count against the
        storage quota meanwhile. A refusal with 429 does not use the key up.
      schema: {type: string, minLength: 1, maxLength: 255}

  headers:
    Location:
      description: The path of what was made.
      required: true
      schema: {type: string}
    Type:
      description: The type of the buffer's elements.
      required: true
      schema: {$ref: '#/components/schemas/ElementType'}
    Module:
      description: The id of the module that the request's job carried as source.
      required: false
      schema: {type: string}
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema: {type: integer}

  requestBodies:
    Job:
      required: true
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Job'}
        multipart/form-data:
          schema:
            type: object
            required: [job]
            properties:
              job: {$ref: '#/components/schemas/Job'}
              file:
                description: The job's source files, as in an upload, unless a buffer names this part.
                type: array
                items: {type: string, format: binary}
            additionalProperties:
              description: The little-endian bytes of the buffers that name this part.
              type: string
              format: binary
          encoding:
            job: {contentType: application/json}

  responses:
    Job:
      description: 'The job. With `Accept: multipart/form-data` its outputs come as raw parts.'
      headers:
        Caraway-Module: {$ref: '#/components/headers/Module'}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/JobStatus'}
        multipart/form-data:
          schema:
            type: object
            required: [job]
            properties:
              job: {$ref: '#/components/schemas/JobStatus'}
            additionalProperties:
              description: The bytes of the output whose `part` names this one. `job` comes first.
              type: string
              format: binary
    Accepted:
      description: The job is stored, and survives a crash of the server.
      headers:
        Caraway-Module: {$ref: '#/components/headers/Module'}
        Location: {$ref: '#/components/headers/Location'}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/JobStatus'}
          example: {id: 1a2f0c9d4e1000b83d07c5e9, state: queued, createdAt: '2026-01-12T09:30:00.120Z', kernel: saxpy}
    InvalidRequest:
      description: Malformed JSON, an unknown field or a missing one.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            invalid_request:
              value:
                title: Bad Request
                status: 400
                code: invalid_request
                detail: '/steps/0/gird: unknown field; the valid ones are op, module, kernel, grid, block, sharedBytes, args.'
    Unauthorized:
      description: No valid key.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            unauthorized:
              value:
                title: Unauthorized
                status: 401
                code: unauthorized
                detail: 'The API key is not valid.'
    Forbidden:
      description: A request from another site, or under another name, to a server without keys. Or a request that needs an operator's key.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            forbidden:
              value:
                title: Forbidden
                status: 403
                code: forbidden
                detail: 'A server without keys refuses requests from the pages of other sites. Start it with --keys-file.'
    NotFound:
      description: No such module, job, session, buffer or device, or it is another tenant's.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            not_found:
              value:
                title: Not Found
                status: 404
                code: not_found
                detail: 'There is no module "9f2c". Upload it with POST /v1/modules.'
    Cancelled:
      description: The job was cancelled while this request waited for it.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            cancelled:
              value:
                title: Conflict
                status: 409
                code: cancelled
                detail: 'The job was cancelled.'
    SessionLost:
      description: The session's worker or host died.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            session_lost:
              value:
                title: Gone
                status: 410
                code: session_lost
                detail: 'The worker of this session died. Open a new session.'
                sessionLost: true
    TooLarge:
      description: Past a stated limit, which the detail gives.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            too_large:
              value:
                title: Payload Too Large
                status: 413
                code: too_large
                detail: 'The upload is past the limit of 32 MiB. Split it into several modules.'
    BadRange:
      description: The range is outside the buffer.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            invalid_request:
              value:
                title: Range Not Satisfiable
                status: 416
                code: invalid_request
                detail: 'The Range is malformed, or outside the 4096 bytes of the buffer.'
    Unprocessable:
      description: The source, the launch or the kernel is at fault, or an idempotency key is another request's.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            compile_error:
              value:
                title: Unprocessable Entity
                status: 422
                code: compile_error
                detail: 'saxpy.cu:3:7: use of undeclared identifier "j"'
                diagnostics: [{file: saxpy.cu, line: 3, column: 7, message: use of undeclared identifier "j"}]
            unsupported:
              value:
                title: Unprocessable Entity
                status: 422
                code: unsupported
                detail: 'tree.cu:12: launching a kernel from a kernel is not supported'
                step: 0
            invalid_launch:
              value:
                title: Unprocessable Entity
                status: 422
                code: invalid_launch
                detail: 'There is no kernel "saxpi". The module has: saxpy.'
                step: 0
            illegal_address:
              value:
                title: Unprocessable Entity
                status: 422
                code: illegal_address
                detail: 'Kernel saxpy, block [0, 0, 0], thread [3, 0, 0], saxpy.cu:4: a store outside buffer y.'
                step: 0
            assertion_failed:
              value:
                title: Unprocessable Entity
                status: 422
                code: assertion_failed
                detail: 'Kernel check, block [0, 0, 0], thread [0, 0, 0], check.cu:2: n > 0'
                step: 1
            trap:
              value:
                title: Unprocessable Entity
                status: 422
                code: trap
                detail: 'Kernel check, block [0, 0, 0], thread [0, 0, 0]: the kernel trapped.'
                step: 0
            deadlock:
              value:
                title: Unprocessable Entity
                status: 422
                code: deadlock
                detail: 'Kernel scan, block [2, 0, 0]: its threads wait at different barriers.'
                step: 0
            out_of_memory:
              value:
                title: Unprocessable Entity
                status: 422
                code: out_of_memory
                detail: 'The buffers need 8589934592 bytes, which no device has.'
            time_limit:
              value:
                title: Unprocessable Entity
                status: 422
                code: time_limit
                detail: 'The steps were stopped at the limit of 60000 ms.'
                step: 0
                sessionLost: true
            key_reused:
              value:
                title: Unprocessable Entity
                status: 422
                code: key_reused
                detail: 'This Idempotency-Key was first sent with a different job or different parts.'
    Busy:
      description: A queue or a quota is full. Nothing was run.
      headers:
        Retry-After: {$ref: '#/components/headers/RetryAfter'}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            busy:
              value:
                title: Too Many Requests
                status: 429
                code: busy
                detail: '256 of your requests are being served already.'
    InternalError:
      description: A fault in Caraway, or damage to what it stored. The server's log has it under the request's or the job's id.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            internal_error:
              value:
                title: Server Error
                status: 500
                code: internal_error
                detail: 'Caraway failed: java.lang.IllegalStateException'
            data_damaged:
              value:
                title: Server Error
                status: 500
                code: data_damaged
                detail: "The stored module '9f2c41d07be35a68c1d2e3f405162738' is damaged. Upload it again to repair it."
    DeviceFailure:
      description: The driver crashed, or rejected generated code.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            device_failure:
              value:
                title: Bad Gateway
                status: 502
                code: device_failure
                detail: 'The driver crashed while it built kernel saxpy.'
                step: 0
    NoDevice:
      description: No device in the pool can run the job.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            no_device:
              value:
                title: Service Unavailable
                status: 503
                code: no_device
                detail: 'No OpenCL device is usable.'
    StorageFull:
      description: The server's disk is full. The request was not stored, and nothing is lost.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            storage_full:
              value:
                title: Insufficient Storage
                status: 507
                code: storage_full
                detail: 'The disk is full. Try again once there is room.'

  schemas:
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [invalid_request, unauthorized, forbidden, not_found, cancelled, session_lost,
                 too_large, compile_error, unsupported, invalid_launch, illegal_address,
                 assertion_failed, trap, deadlock, out_of_memory, time_limit, key_reused, busy,
                 internal_error, data_damaged, device_failure, no_device, storage_full]
        detail: {type: string, description: 'The cause, and what to do.'}
        requestId: {type: string}
        job: {type: string, description: The id of the job that failed.}
        step: {type: integer, description: The index of the step that failed or of its outermost repeat.}
        sessionLost:
          type: boolean
          description: The session's memory is gone. Otherwise the writes of earlier steps remain.
        diagnostics: {type: array, items: {$ref: '#/components/schemas/Diagnostic'}}
        stdout: {type: string, description: What kernels printed before the failure.}

    Diagnostic:
      type: object
      required: [file, line, column, message]
      properties:
        file: {type: string}
        line: {type: integer}
        column: {type: integer, description: 0 for the whole line.}
        message: {type: string}

    Status:
      type: object
      required: [status]
      properties:
        status: {type: string}

    ModuleOptions:
      type: object
      description: All but `prebuild` concern CUDA source only.
      additionalProperties: false
      properties:
        arch:
          type: string
          default: sm_80
          enum: [sm_50, sm_52, sm_53, sm_60, sm_61, sm_62, sm_70, sm_72, sm_75, sm_80, sm_86, sm_87, sm_89, sm_90]
        defines:
          type: object
          description: Macros, as with `-DNAME=VALUE`.
          additionalProperties: {type: [string, number, boolean]}
        fastMath: {type: boolean, default: false}
        instantiate:
          type: array
          description: Template kernels to generate, such as `ns::scale<float, 4>`.
          items: {type: string}
        prebuild:
          enum: [false, true, wait]
          default: false
          description: Build every kernel for every device, in the background. With `wait` the answer comes when that is done.
      examples:
        - {defines: {TILE: '16'}, prebuild: true}

    Module:
      type: object
      required: [id, name, language, kernels, symbols, warnings]
      properties:
        id: {type: string}
        name: {type: string, description: The source's file name.}
        language: {type: string, enum: [cuda, ptx]}
        kernels:
          type: array
          items:
            type: object
            required: [name, symbol, params, maxThreads, sharedBytes]
            properties:
              name: {type: string, description: As the source spells it.}
              symbol: {type: string, description: As the PTX spells it.}
              params:
                type: array
                items:
                  type: object
                  required: [size, align]
                  properties:
                    size: {type: integer}
                    align: {type: integer}
                    type: {type: string, description: Where the source or the symbol tells it.}
              maxThreads: {type: integer, description: The largest block.}
              sharedBytes: {type: integer, description: Its static shared memory.}
        symbols:
          type: array
          description: The `__device__` and `__constant__` variables.
          items:
            type: object
            required: [name, symbol, size, constant]
            properties:
              name: {type: string}
              symbol: {type: string}
              size: {type: integer}
              constant: {type: boolean}
              type: {type: string, description: 'Its own or its elements'', such as `float2`, or `f32` in PTX, where that is known. An integer''s sign is not.'}
        warnings: {type: array, items: {$ref: '#/components/schemas/Diagnostic'}}
        unbuilt:
          type: array
          description: With a `prebuild` of `wait`, the devices for which a kernel was not built.
          items:
            type: object
            required: [device, detail]
            properties:
              device: {type: string}
              detail: {type: string}
      examples:
        - id: 9f2c41d07be35a68c1d2e3f405162738
          name: saxpy.cu
          language: cuda
          kernels:
            - name: saxpy
              symbol: _Z5saxpyifPKfPf
              params:
                - {size: 4, align: 4, type: int}
                - {size: 4, align: 4, type: float}
                - {size: 8, align: 8, type: const float*}
                - {size: 8, align: 8, type: float*}
              maxThreads: 1024
              sharedBytes: 0
          symbols: []
          warnings: []

    ModulePage:
      type: object
      required: [modules]
      properties:
        modules:
          type: array
          items:
            type: object
            required: [id, name, bytes, createdAt]
            properties:
              id: {type: string}
              name: {type: string}
              bytes: {type: integer, description: What it and its sources take of the storage quota.}
              createdAt: {type: string, format: date-time}
        next: {type: string, description: The cursor of the next page; absent on the last.}
      examples:
        - modules: [{id: 9f2c41d07be35a68c1d2e3f405162738, name: saxpy.cu, bytes: 1460, createdAt: '2026-01-12T09:29:41.007Z'}]

    ElementType:
      type: string
      enum: [i8, u8, i16, u16, i32, u32, i64, u64, f16, bf16, f32, f64]

    Number:
      type: [number, string]
      description: '`NaN`, `Infinity` and `-Infinity` are strings. Any number may be sent as a string.'

    Requirements:
      type: object
      additionalProperties: false
      properties:
        kind: {$ref: '#/components/schemas/DeviceKind'}
        memoryBytes: {type: integer, minimum: 0, description: The least memory that the device has in all.}
        host: {type: string, description: The device's host.}
        name: {type: string, description: 'A part of the device''s name, in any case.'}
        features: {type: array, description: What the device must have natively., items: {$ref: '#/components/schemas/Feature'}}

    Feature: {type: string, enum: [fp64, int64_atomics, fp32_subnormals, rounded_divide_sqrt]}

    Job:
      type: object
      additionalProperties: false
      properties:
        module: {type: string, description: The module of the launches and symbols that name none.}
        source: {$ref: '#/components/schemas/Source'}
        device: {type: string, description: 'A device''s id. By default the scheduler chooses, and prefers a GPU.'}
        requires: {$ref: '#/components/schemas/Requirements'}
        buffers:
          type: object
          description: Each is aligned to 256 bytes.
          propertyNames: {maxLength: 128}
          maxProperties: 65536
          additionalProperties: {$ref: '#/components/schemas/Buffer'}
        steps: {type: array, description: The limit includes those in repeats., maxItems: 100000, items: {$ref: '#/components/schemas/Step'}}
        outputs: {type: array, description: The buffers to return., items: {type: string}}
        encoding: {type: string, enum: [json, base64], default: json}
        checked: {type: boolean, default: false, description: Check every memory access on a GPU too.}
        timeoutMillis:
          type: integer
          minimum: 1
          description: Bounds the time that the steps run, not the time spent compiling or queued.
        heapBytes: {type: integer, minimum: 0, description: The device heap.}
        stackBytes: {type: integer, minimum: 1, maximum: 524288, description: Each thread's stack.}
        doubles:
          type: string
          enum: [exact, float]
          default: exact
          description: '`float` trades precision for speed where the device has no fp64.'
        report: {type: string, enum: [steps, summary], default: steps}
      examples:
        - module: 9f2c41d07be35a68c1d2e3f405162738
          buffers:
            x: {type: f32, data: [1, 2, 3]}
            out: {type: f32, count: 3}
          steps:
            - {op: launch, kernel: saxpy, grid: [1], block: [32], args: [3, 2.0, {buffer: x}, {buffer: out}]}
          outputs: [out]

    Source:
      description: In place of `module`. It is compiled and stored as an upload would be.
      oneOf:
        - {type: string, description: 'CUDA or PTX, which diagnostics call `kernel.cu`.'}
        - type: object
          additionalProperties: false
          properties:
            files:
              type: array
              description: The source, and then its headers. The request's `file` parts follow them.
              maxItems: 1024
              items:
                type: object
                required: [text]
                additionalProperties: false
                properties:
                  name: {type: string, description: A relative path. Only the first file may have none.}
                  text: {type: string}
            options: {$ref: '#/components/schemas/ModuleOptions'}

    Buffer:
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {$ref: '#/components/schemas/ElementType'}
        data: {type: array, items: {$ref: '#/components/schemas/Number'}}
        base64: {type: string, contentEncoding: base64, description: Little-endian elements.}
        count: {type: integer, minimum: 0, description: That many zeros.}
        part: {type: string, description: The name of a raw part of the request.}
        temporary: {type: boolean, default: false, description: A session forgets it when the job ends.}
      oneOf:
        - required: [data]
        - required: [base64]
        - required: [count]
        - required: [part]

    Step:
      oneOf:
        - $ref: '#/components/schemas/Launch'
        - $ref: '#/components/schemas/Write'
        - $ref: '#/components/schemas/Fill'
        - $ref: '#/components/schemas/Copy'
        - $ref: '#/components/schemas/Repeat'

    Extent:
      type: array
      minItems: 1
      maxItems: 3
      items: {type: integer, minimum: 1}

    Launch:
      type: object
      required: [op, kernel, grid, block]
      additionalProperties: false
      properties:
        op: {const: launch}
        module: {type: string}
        kernel: {type: string, description: 'The symbol, or the source name such as `ns::scale<float, 4>`.'}
        grid: {$ref: '#/components/schemas/Extent'}
        block: {$ref: '#/components/schemas/Extent'}
        sharedBytes: {type: integer, minimum: 0, default: 0}
        args:
          type: array
          items:
            oneOf:
              - {type: [number, boolean], description: Typed by the kernel's signature.}
              - {enum: [NaN, Infinity, -Infinity]}
              - $ref: '#/components/schemas/Value'

    Write:
      type: object
      required: [op, to, value]
      additionalProperties: false
      properties:
        op: {const: write}
        to: {$ref: '#/components/schemas/Place'}
        value: {$ref: '#/components/schemas/Value'}

    Fill:
      type: object
      required: [op, to, value, count]
      additionalProperties: false
      properties:
        op: {const: fill}
        to: {$ref: '#/components/schemas/Place'}
        value: {$ref: '#/components/schemas/Value'}
        count: {type: integer, minimum: 0}

    Copy:
      type: object
      description: Copies `rows` runs of `bytes` bytes, which start a pitch apart.
      required: [op, from, to, bytes]
      additionalProperties: false
      properties:
        op: {const: copy}
        from: {$ref: '#/components/schemas/Place'}
        to: {$ref: '#/components/schemas/Place'}
        bytes: {type: integer, minimum: 0}
        rows: {type: integer, minimum: 0, default: 1}
        fromPitch: {type: integer, minimum: 0}
        toPitch: {type: integer, minimum: 0}

    Repeat:
      type: object
      description: |
        Runs steps again and again on the device's host, within the job's time limit. Repeats nest
        8 deep, and a job may run 100,000,000 steps, counting every round.
      required: [op, steps]
      additionalProperties: false
      properties:
        op: {const: repeat}
        count: {type: integer, minimum: 0, description: 'The rounds, or with `while` the most.'}
        while:
          $ref: '#/components/schemas/Place'
          description: One integer of the place's type. It is read before each round, and zero ends the repeat.
        steps: {type: array, minItems: 1, items: {$ref: '#/components/schemas/Step'}}
      anyOf:
        - required: [count]
        - required: [while]

    Place:
      type: object
      description: A byte of a buffer or of a module's variable. As a value it is a device pointer.
      additionalProperties: false
      properties:
        buffer: {type: string}
        symbol: {type: string}
        module: {type: string, description: 'The symbol''s module, if not the job''s.'}
        offset: {type: integer, default: 0, description: 'In bytes. A pointer may lie before or past its buffer, as in a 1-based view.'}
        type:
          $ref: '#/components/schemas/ElementType'
          description: |
            What the elements there are taken to be, in place of their own type. A type that does
            not suit a kernel's parameter or a variable is an `invalid_launch`; `u8` suits every one.
      oneOf:
        - required: [buffer]
        - required: [symbol]

    Value:
      oneOf:
        - {type: 'null', description: The null pointer.}
        - $ref: '#/components/schemas/Place'
        - title: Scalar
          type: object
          minProperties: 1
          maxProperties: 1
          propertyNames: {$ref: '#/components/schemas/ElementType'}
          additionalProperties: {$ref: '#/components/schemas/Number'}
          examples: [{f32: 2.5}]
        - title: Struct
          type: object
          description: Members laid out as a C compiler would. A `float4` needs an `align` of 16.
          required: [struct]
          additionalProperties: false
          properties:
            struct: {type: array, items: {$ref: '#/components/schemas/Value'}}
            align: {type: integer, minimum: 1}
        - title: Bytes
          type: object
          required: [bytes]
          additionalProperties: false
          properties:
            bytes: {type: string, contentEncoding: base64}
        - title: Texture
          type: object
          required: [texture]
          additionalProperties: false
          properties:
            texture: {$ref: '#/components/schemas/Texture'}
        - title: Surface
          type: object
          required: [surface]
          additionalProperties: false
          properties:
            surface: {$ref: '#/components/schemas/Surface'}

    Texture:
      type: object
      description: A texture object over a buffer.
      required: [buffer]
      additionalProperties: false
      properties:
        buffer: {type: string}
        size: {$ref: '#/components/schemas/Extent', description: Absent for `tex1Dfetch`.}
        offset: {type: integer, minimum: 0, description: In bytes.}
        pitch: {type: integer, minimum: 0, description: In bytes.}
        type: {$ref: '#/components/schemas/ElementType', description: By default the buffer's.}
        channels: {type: integer, minimum: 1, maximum: 4, default: 1}
        filter: {type: string, enum: [point, linear], default: point}
        address:
          oneOf:
            - $ref: '#/components/schemas/AddressMode'
            - {type: array, description: By axis., maxItems: 3, items: {$ref: '#/components/schemas/AddressMode'}}
        normalizedCoords: {type: boolean, default: false}
        read: {type: string, enum: [element, normalized], default: element}
        layers: {$ref: '#/components/schemas/Layers'}
        cubemap: {$ref: '#/components/schemas/Cubemap'}
        seamless: {type: boolean, default: false, description: A cubemap's filter reads across the edges of faces.}
        mipmap:
          type: object
          description: Each level follows the one before it in the buffer, at half its size. Coordinates are normalized.
          required: [levels]
          additionalProperties: false
          properties:
            levels: {type: integer, minimum: 1, maximum: 18}
            filter: {type: string, enum: [point, linear], default: point, description: Between levels.}
            bias: {type: number, default: 0}
            minLevel: {type: number, default: 0}
            maxLevel: {type: number, description: By default the last.}

    Surface:
      type: object
      description: A surface object over a buffer.
      required: [buffer, size]
      additionalProperties: false
      properties:
        buffer: {type: string}
        size: {$ref: '#/components/schemas/Extent'}
        layers: {$ref: '#/components/schemas/Layers'}
        cubemap: {$ref: '#/components/schemas/Cubemap'}
        offset: {type: integer, minimum: 0, description: In bytes.}
        pitch: {type: integer, minimum: 0, description: In bytes.}
        type: {$ref: '#/components/schemas/ElementType', description: By default the buffer's.}
        channels: {type: integer, minimum: 1, maximum: 4, default: 1}

    Layers: {type: integer, minimum: 1, maximum: 2048, description: 'So many images of the size, one after another.'}

    Cubemap: {type: boolean, default: false, description: 'Six square faces for each layer: +x, -x, +y, -y, +z and -z.'}

    AddressMode: {type: string, enum: [clamp, wrap, mirror, border], default: clamp}

    JobStatus:
      type: object
      required: [id, state, createdAt]
      properties:
        id: {type: string}
        state: {type: string, enum: [queued, running, succeeded, failed, cancelled]}
        phase: {type: string, enum: [queued, building, running], description: What an unfinished job does now.}
        createdAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
        session: {type: string}
        kernel: {type: string, description: What the first launch names.}
        device: {type: string}
        stdout: {type: string, description: What kernels printed.}
        launches: {type: integer}
        deviceMicros: {type: number, description: The device time of all launches.}
        times:
          type: object
          description: The time in each phase.
          required: [queuedMicros, buildingMicros, runningMicros]
          properties:
            queuedMicros: {type: number}
            buildingMicros: {type: number}
            runningMicros: {type: number}
        notes: {type: array, description: What cost the kernels much speed., items: {$ref: '#/components/schemas/Note'}}
        doubles: {const: float, description: Present if some kernel computed doubles as floats.}
        steps:
          type: array
          description: An entry for each step, and none with a `report` of `summary`. A repeat's covers all its launches, and a transfer's is empty.
          items:
            type: object
            properties:
              cache: {type: string, enum: [miss, disk, memory], description: Where the built kernel came from.}
              deviceMicros: {type: number}
              specialized: {type: boolean, description: The kernel was built for these arguments.}
              rounds: {type: integer, description: How many a repeat ran.}
        outputs:
          type: object
          description: Absent from a synchronous job that is read again, unless its result is small.
          additionalProperties: {$ref: '#/components/schemas/Output'}
        error: {$ref: '#/components/schemas/Problem'}
      examples:
        - id: 1a2f0c9d4e1000b83d07c5e9
          state: succeeded
          createdAt: '2026-01-12T09:30:00.120Z'
          finishedAt: '2026-01-12T09:30:00.122Z'
          kernel: saxpy
          device: cpu-3fa1c2d97b
          stdout: ''
          launches: 1
          deviceMicros: 12.4
          steps: [{cache: memory, deviceMicros: 12.4}]
          outputs:
            out: {type: f32, data: [2.0, 4.0, 6.0]}

    Note:
      type: object
      required: [kernel, kind, detail]
      properties:
        kernel: {type: string}
        kind: {type: string, enum: [software_doubles, software_atomics, large_block, spilled_shared_memory, thread_scheduler]}
        detail: {type: string}
        file: {type: string}
        line: {type: integer}

    TenantUsage:
      type: object
      required: [name, jobs, sessions, memoryBytes, storageBytes]
      properties:
        name: {type: string}
        jobs: {type: integer, description: Those that are unfinished.}
        sessions: {type: integer}
        memoryBytes: {type: integer}
        storageBytes: {type: integer}

    TenantJob:
      type: object
      required: [id, state, createdAt, tenant, ageMillis]
      properties:
        id: {type: string}
        state: {type: string, enum: [queued, running, succeeded, failed, cancelled]}
        phase: {type: string, enum: [queued, building, running]}
        createdAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
        session: {type: string}
        kernel: {type: string}
        device: {type: string}
        tenant: {type: string}
        ageMillis: {type: integer}

    TenantSession:
      type: object
      required: [id, device, state, tenant, ageMillis, memoryBytes]
      properties:
        id: {type: string}
        device: {type: string}
        state: {type: string, enum: [open, lost]}
        tenant: {type: string}
        ageMillis: {type: integer}
        memoryBytes: {type: integer}

    Output:
      type: object
      description: Has `data`, `base64` or `part`. 64-bit integers are written in full.
      required: [type]
      minProperties: 2
      maxProperties: 2
      properties:
        type: {$ref: '#/components/schemas/ElementType'}
        data: {type: array, items: {$ref: '#/components/schemas/Number'}}
        base64: {type: string, contentEncoding: base64}
        part: {type: string, description: The name of a raw part of the reply.}

    JobPage:
      type: object
      required: [jobs]
      properties:
        jobs: {type: array, items: {$ref: '#/components/schemas/JobStatus'}}
        next: {type: string, description: The cursor of the next page; absent on the last.}
      examples:
        - jobs: [{id: 1a2f0c9d4e1000b83d07c5e9, state: running, createdAt: '2026-01-12T09:30:00.120Z', kernel: saxpy}]
          next: 1a2f0c9d4e1000b83d07c5e9

    SessionOptions:
      type: object
      additionalProperties: false
      properties:
        device: {type: string}
        requires: {$ref: '#/components/schemas/Requirements'}
        idleSeconds: {type: integer, minimum: 1, description: How long the session outlives its last use.}
        heapBytes: {type: integer, minimum: 0, description: The device heap.}
      examples:
        - {idleSeconds: 600}

    Session:
      type: object
      required: [id, device, state]
      properties:
        id: {type: string}
        device: {type: string}
        state: {type: string, enum: [open, lost]}
        buffers: {type: array, items: {$ref: '#/components/schemas/SessionBuffer'}}
      examples:
        - {id: 5d41402abc4b2a76, device: cpu-3fa1c2d97b, state: open}

    SessionBuffer:
      type: object
      required: [name, type, bytes]
      properties:
        name: {type: string}
        type: {$ref: '#/components/schemas/ElementType'}
        bytes: {type: integer}
      examples:
        - {name: x, type: f32, bytes: 4096}

    DeviceKind: {type: string, enum: [gpu, cpu, accelerator]}

    Device:
      type: object
      required: [id, name, kind, host, state, fingerprint, platform, driverVersion, limits, load, features, emulates, deviations]
      properties:
        id: {type: string, description: The same after a restart.}
        name: {type: string}
        kind: {$ref: '#/components/schemas/DeviceKind'}
        host: {type: string}
        state: {type: string, enum: [ready, set_aside, draining, offline]}
        fingerprint: {type: string, description: Equal where built kernels can be shared.}
        platform: {type: string}
        driverVersion: {type: string}
        profile: {type: string, description: The board whose limits it is held to.}
        limits:
          type: object
          required: [computeUnits, memoryBytes, maxBufferBytes, maxWorkGroupSize, localMemoryBytes]
          properties:
            computeUnits: {type: integer}
            memoryBytes: {type: integer}
            maxBufferBytes: {type: integer}
            maxWorkGroupSize: {type: integer}
            localMemoryBytes: {type: integer}
        load:
          type: object
          description: Counts every tenant's work.
          required: [running, queued, sessions, memoryBytes]
          properties:
            running: {type: integer}
            queued: {type: integer}
            sessions: {type: integer}
            memoryBytes: {type: integer}
        features: {type: array, description: What it has natively., items: {$ref: '#/components/schemas/Feature'}}
        emulates: {type: array, description: 'What runs in software on it, with the same results.', items: {type: string}}
        deviations: {type: array, description: How results can differ from NVIDIA's., items: {type: string}}

    DeviceList:
      type: object
      required: [devices, problems]
      properties:
        devices: {type: array, items: {$ref: '#/components/schemas/Device'}}
        problems: {type: array, description: 'What kept drivers from being used, each with its remedy.', items: {type: string}}
      examples:
        - devices:
            - id: cpu-3fa1c2d97b
              name: pthread-skylake
              kind: cpu
              host: atlas
              state: ready
              fingerprint: 7c1e9a40d2b85f63
              platform: Portable Computing Language
              driverVersion: '3.1'
              limits: {computeUnits: 8, memoryBytes: 14500000000, maxBufferBytes: 4294967296, maxWorkGroupSize: 4096, localMemoryBytes: 2097152}
              load: {running: 1, queued: 0, sessions: 2, memoryBytes: 8192}
              features: [fp64, fp32_subnormals]
              emulates: [rounded_divide_sqrt]
              deviations: []
          problems: []
