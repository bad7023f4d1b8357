using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

#pragma warning disable 660, 661 // As in Unity, collections go by identity.

namespace UnityEngine
{
    public enum HideFlags { HideAndDontSave = 61 }
    public enum PrimitiveType { Sphere = 0, Cylinder = 2, Cube = 3 }

    public class Object
    {
        internal bool isDestroyed;

        public string name { get => Named.ownName; set => Named.ownName = value; }
        public HideFlags hideFlags { get; set; }

        // What has been destroyed equals null.
        public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void Destroy(Object obj) => Player.Doomed.Add(obj);

        public static void DestroyImmediate(Object obj)
        {
            if (obj == null) return;
            obj.End();
            obj.isDestroyed = true;
        }

        public static T Instantiate<T>(T original) where T : Object
        {
            var copies = new Dictionary<Transform, Transform>();
            Transform root = (original as GameObject ?? (original as Component).gameObject).transform;
            foreach (Transform each in root.Descendants())
            {
                Transform copy = copies[each] = new GameObject(each.name).transform;
                if (each != root) copy.SetParent(copies[each.parent], false);
                copy.localPosition = each.localPosition;
                copy.localRotation = each.localRotation;
                copy.localScale = each.localScale;
            }
            foreach (Component each in root.Descendants().SelectMany(joint => joint.gameObject.components)) each.CopyTo(copies);
            return copies[root].gameObject as T ?? copies[root].GetComponent<T>();
        }

        string ownName = "";
        Object Named => (this as Component)?.gameObject ?? this;
        static Object Living(Object obj) => ReferenceEquals(obj, null) || obj.isDestroyed ? null : obj;

        internal virtual void End() => Message("OnDisable")?.Invoke();

        internal Action Message(string method)
        {
            MethodInfo found = GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public);
            return found == null ? null : (Action)Delegate.CreateDelegate(typeof(Action), this, found);
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public interface ISerializationCallbackReceiver
    {
        void OnBeforeSerialize();
        void OnAfterDeserialize();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        bool isActive = true;

        public GameObject(string name)
        {
            this.name = name;
            transform = (Transform)Add(typeof(Transform));
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public bool activeInHierarchy => isActive && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<Renderer>();
            if (type == PrimitiveType.Cube) Physics.Boxes.Add(made.AddComponent<Collider>());
            return made;
        }

        public void SetActive(bool value)
        {
            isActive = value;
            foreach (MonoBehaviour script in transform.GetComponentsInChildren<MonoBehaviour>(true)) script.Review();
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        public T GetComponent<T>()
        {
            foreach (Component component in components)
            {
                if (component is T) return (T)(object)component;
            }
            return default(T);
        }

        public T GetComponentInChildren<T>() => transform.GetComponentInChildren<T>();

        Component Add(Type type)
        {
            foreach (RequireComponent needed in type.GetCustomAttributes<RequireComponent>())
            {
                if (!components.Any(needed.type.IsInstanceOfType)) Add(needed.type);
            }
            var component = (Component)Activator.CreateInstance(type, true);
            component.owner = this;
            components.Add(component);
            component.Added();
            return component;
        }

        internal override void End()
        {
            SetActive(false);
            while (transform.childCount > 0) DestroyImmediate(transform.GetChild(0).gameObject);
            transform.SetParent(null, false);
            foreach (Component component in components) component.isDestroyed = true;
        }
    }

    public class Component : Object
    {
        internal GameObject owner;

        public GameObject gameObject => isDestroyed ? throw new InvalidOperationException("it has been destroyed") : owner;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>(false).FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            transform.Descendants().Where(each => includeInactive || each.gameObject.activeInHierarchy)
                .SelectMany(each => each.gameObject.components).OfType<T>().ToArray();

        internal virtual void Added() { }
        internal virtual void CopyTo(Dictionary<Transform, Transform> copies) { }
    }

    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                (this as MonoBehaviour)?.Review();
            }
        }

        public bool isActiveAndEnabled => !isDestroyed && enabled && gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        internal Action start, update, lateUpdate;
        internal int order;
        bool isRunning;

        internal override void Added()
        {
            start = Message("Start");
            update = Message("Update");
            lateUpdate = Message("LateUpdate");
            order = GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            Player.Newcomers.Add(this);
            Review();
        }

        internal void Review()
        {
            if (isRunning == isActiveAndEnabled) return;
            isRunning = !isRunning;
            Message(isRunning ? "OnEnable" : "OnDisable")?.Invoke();
        }
    }

    public class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();
        Quaternion turn = Quaternion.identity;

        protected Transform() { }

        public Transform parent { get; private set; }
        public Transform root => parent == null ? this : parent.root;
        public int childCount => children.Count;
        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;

        public Quaternion localRotation
        {
            get => turn;
            set => turn = isDestroyed ? throw new InvalidOperationException("it has been destroyed") : value;
        }

        public Vector3 lossyScale => parent == null ? localScale : parent.lossyScale.Times(localScale);
        public Vector3 right => rotation * Vector3.right;

        public Vector3 position
        {
            get => parent == null ? localPosition : parent.position + parent.rotation * parent.lossyScale.Times(localPosition);
            set => localPosition = parent == null ? value : parent.InverseTransformVector(value - parent.position);
        }

        public Quaternion rotation
        {
            get => parent == null ? localRotation : parent.rotation * localRotation;
            set => localRotation = parent == null ? value : Quaternion.Inverse(parent.rotation) * value;
        }

        // Only the turn about Y is worked out.
        public Vector3 eulerAngles
        {
            get
            {
                Vector3 ahead = rotation * Vector3.forward;
                return Vector3.up * ((Mathf.Atan2(ahead.x, ahead.z) * Mathf.Rad2Deg + 360) % 360);
            }
        }

        public Transform GetChild(int index) => children[index];
        public bool IsChildOf(Transform parent) => this == parent || (this.parent != null && this.parent.IsChildOf(parent));
        public Vector3 InverseTransformVector(Vector3 vector) => (Quaternion.Inverse(rotation) * vector).Over(lossyScale);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            this.position = position;
            this.rotation = rotation;
        }

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            var was = new Pose(position, rotation);
            Vector3 size = lossyScale;
            this.parent?.children.Remove(this);
            this.parent = parent;
            parent?.children.Add(this);
            if (!worldPositionStays) return;
            SetPositionAndRotation(was.position, was.rotation);
            localScale = parent == null ? size : size.Over(parent.lossyScale);
        }

        internal IEnumerable<Transform> Descendants() => new[] { this }.Concat(children.SelectMany(child => child.Descendants()));
    }
}
