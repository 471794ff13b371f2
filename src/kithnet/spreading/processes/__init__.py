"""The processes, one a file. Each is loaded only when it is asked for."""

PROCESSES = {
    "sir": "kithnet.spreading.processes.sir:SIR",
    "seir": "kithnet.spreading.processes.sir:SEIR",
    "sis": "kithnet.spreading.processes.sis:SIS",
    "rumor": "kithnet.spreading.processes.rumor:Rumor",
    "gossip": "kithnet.spreading.processes.gossip:Gossip",
    "voter": "kithnet.spreading.processes.voter:Voter",
    "deffuant": "kithnet.spreading.processes.deffuant:Deffuant",
    "impact": "kithnet.spreading.processes.impact:Impact",
    "virus": "kithnet.spreading.processes.virus:Virus",
}
