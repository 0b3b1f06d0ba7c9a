using System;
using System.IO;
using UnityEngine;

// Put this on any object, and list the bodies to record. It writes one tick for each physics step.
public class TraceRecorder : MonoBehaviour
{
    public Transform[] bodies;
    StreamWriter file;
    int tick;

    void OnEnable()
    {
        file = new StreamWriter(Path.Combine(Application.persistentDataPath, "trace.csv"));
        file.WriteLine("tick,entity,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w");
    }

    void FixedUpdate()
    {
        for (int entity = 0; entity < bodies.Length; entity++)
        {
            if (bodies[entity] == null) continue;
            Vector3 p = bodies[entity].position;
            Quaternion q = bodies[entity].rotation;
            // Invariant keeps the decimal point a point in every language.
            file.WriteLine(FormattableString.Invariant($"{tick},{entity},{p.x:G9},{p.y:G9},{p.z:G9},{q.x:G9},{q.y:G9},{q.z:G9},{q.w:G9}"));
        }
        tick++;
    }

    void OnDisable() => file.Dispose();
}
