"""The processes, one a file. Each is loaded only when it is asked for."""

PROCESSES = {
    "sir": "kithnet.spreading.processes.sir:SIR",
    "seir": "kithnet.spreading.processes.sir:SEIR",
}
